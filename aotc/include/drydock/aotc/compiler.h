// Turns admitted modules into shared objects for an EngineProcess, through the cache.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/aotc/cache.h"
#include "drydock/contract/data_file.h"
#include "drydock/referee/terms.h"

namespace drydock {

struct Engine {
  std::string wasm;
  std::string sha256;
  std::vector<DataFile> files;
};

// Every tier gives the same counts and the same games.
enum class Tier : std::uint8_t { Quick, Best };

struct Build {
  Tier tier;
  std::string object;
  // Why this is the quick build, when the best was asked for.
  std::string setback = {};
};

struct BuildOptions {
  Cancellation cancellation = {};
  // Whether someone waits for the build, so that it must end in time, one way or another.
  bool is_awaited = true;
  // Gets what is being done, and how much of that is finished, from 0 to 1.
  std::function<void(std::string_view, double)> progress = [](std::string_view, double) {};
};

class Toolchain;
class Workshop;

// Any number of threads and processes may build at once, the same engine too.
class Compiler {
 public:
  static Result<Compiler> open(Cache cache);

  int cpu_level() const;

  // The module after the passes.
  Result<std::string> instrument(const Engine& engine, const BuildOptions& options) const;

  // The fastest build that the cache has for `game`, or for either.
  std::optional<Build> find(const Engine& engine, std::optional<referee::GameKind> game) const;

  // Ready soon, and never runs the engine.
  Result<Build> build_quick(const Engine& engine, const BuildOptions& options) const;
  // The same, but it reports its calls to EngineProcess::take_profile.
  Result<Build> build_traced(const Engine& engine, const BuildOptions& options) const;
  // Trains on `game`, or on each that the engine plays, and optimises what that shows to be hot.
  // Where the limits leave no room for that, it gives the quick build.
  Result<Build> build_best(const Engine& engine, std::optional<referee::GameKind> game,
                           const BuildOptions& options) const;

 private:
  Compiler(Cache cache, std::shared_ptr<const Toolchain> toolchain)
      : cache_(std::move(cache)), toolchain_(std::move(toolchain)) {}

  Result<Build> build_untrained(const char* task, const Engine& engine,
                                const BuildOptions& options) const;
  std::string key_of(const Engine& engine, std::string_view kind) const;
  std::string best_key(const Engine& engine, std::optional<referee::GameKind> game) const;
  Result<std::string> find_or_make(const std::string& key, const Engine& engine,
                                   const BuildOptions& options,
                                   const std::function<Result<std::string>(Workshop&)>& make) const;

  Cache cache_;
  std::shared_ptr<const Toolchain> toolchain_;
};

}  // namespace drydock
