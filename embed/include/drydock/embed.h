// Drydock for other programs: admit an engine, compile it, and give it turns in a sandbox.
// It throws nothing. docs/embedding.md is its manual.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "drydock/contract/data_file.h"
#include "drydock/contract/error.h"

namespace drydock::embed {

std::string_view release();
// Counts and games are the same wherever this is.
int rules_version();

// A module and its data files, which have passed admission. Copies are cheap.
class Engine {
 public:
  static Result<Engine> admit(std::string wasm, std::vector<DataFile> files = {});

  const std::string& sha256() const;

 private:
  friend class Compiler;
  friend class Process;
  struct State;
  explicit Engine(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

// Both give the same counts. The best is trained first, so it takes longer to make.
enum class Tier { Quick, Best };

// An engine with its native code. Copies are cheap.
class Build {
 public:
  Tier tier() const { return tier_; }

 private:
  friend class Compiler;
  friend class Process;
  Build(Engine engine, Tier tier, std::shared_ptr<const std::string> code)
      : engine_(std::move(engine)), tier_(tier), code_(std::move(code)) {}

  Engine engine_;
  Tier tier_;
  std::shared_ptr<const std::string> code_;
};

// Any number of threads may use one at once.
class Compiler {
 public:
  // Without a folder, it shares the cache of the `drydock` command.
  static Result<Compiler> open(const std::string& cache_folder = "");

  // The module with its counters, for any WebAssembly runtime.
  Result<std::string> instrument(const Engine& engine) const;
  // Gives the best build if the cache has it, and the quick one if optimising passes its limits.
  Result<Build> compile(const Engine& engine, Tier tier = Tier::Quick) const;

 private:
  struct State;
  explicit Compiler(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

// After any end but `Waiting`, the engine is gone.
enum class TurnEnd { Waiting, Timeout, Crash, Exit };

struct Turn {
  TurnEnd end = TurnEnd::Waiting;
  std::string output;
  // The end of what it wrote to standard error.
  std::string errors;
  // Before and after the docking fee. Both are 0 for a turn that did not finish.
  std::uint64_t instructions = 0;
  std::uint64_t charged = 0;
  // For a crash or an exit, what happened: "divided by zero".
  std::string cause;
};

// A running engine. An engine's fault is the end of a turn; an error is never the engine's.
class Process {
 public:
  // Runs the engine until it first waits for input. The kernel kills it when this thread ends.
  static Result<Process> start(const Build& build, std::uint64_t seed = 0, bool moves_first = true);

  Process(Process&& other) noexcept;
  Process& operator=(Process&& other) noexcept;
  ~Process();

  const Turn& start_up() const;
  // Gives it the lines of `input`, with no last line feed, and `limit` of virtual time.
  Result<Turn> take_turn(std::string_view input, std::chrono::milliseconds limit);

 private:
  struct State;
  explicit Process(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace drydock::embed
