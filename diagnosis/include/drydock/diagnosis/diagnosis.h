// What went wrong for an engine, in its author's terms. docs/diagnosis.md lists the findings.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "drydock/diagnosis/witness.h"
#include "drydock/referee/play.h"

namespace drydock::diagnosis {

// What a module and its files are made of, in bytes and addresses.
struct Footprint {
  std::uint64_t initial_memory = 0;
  std::uint64_t files = 0;
  std::uint64_t code = 0;
  // Where the stack starts, if that is known, and the span of the data segments, if there are any.
  std::optional<std::uint64_t> stack_top = {};
  std::optional<std::uint64_t> data_start = {};
  std::uint64_t data_end = 0;

  // Otherwise the stack's size is unknown, and it overflows into the data.
  bool is_stack_first() const { return stack_top && data_start.value_or(*stack_top) >= stack_top; }
  bool overflows_silently() const { return stack_top && !is_stack_first(); }
};

// What only a run with its calls traced can tell.
struct Scene {
  // From the innermost function out.
  std::vector<std::string> backtrace = {};
  bool has_names = false;
  std::optional<std::int64_t> lowest_stack_pointer = {};
};

// One side's engine.
struct Subject {
  Footprint footprint;
  // A fresh player, with the same random numbers each time.
  referee::PlayerFactory start;
  // Repeats the turns, and looks at the end of the last. May be empty.
  std::function<Result<Scene>(std::span<const SeenTurn>)> inspect = {};
};

struct Finding {
  std::string code;
  // Sentences that are safe to print.
  std::string message;
  std::string hint;
  std::vector<std::string> details = {};
};

// In bytes. Without a `stack`, `data` includes it.
struct MemoryUse {
  struct Growth {
    // "start-up", "uci", "usi", "isready", "first move" or "later moves".
    std::string phase;
    std::uint64_t bytes = 0;
  };

  std::optional<std::uint64_t> stack;
  std::uint64_t data = 0;
  std::uint64_t heap = 0;
  std::uint64_t files = 0;
  std::uint64_t code = 0;
  std::vector<Growth> growth;

  DockingWeight weight() const {
    return DockingWeight(stack.value_or(0) + data + heap + files + code);
  }
};

struct Diagnosis {
  referee::Side side = referee::Side::First;
  // The cause of a loss comes first.
  std::vector<Finding> findings;
  MemoryUse memory;
  // Any bytes.
  std::string errors;
};

// Whether the side lost by a fault of its program, and not over the board.
bool is_at_fault(const referee::Record& record, referee::Side side);

// For a side at fault, it runs the engine again. An error is the arena's own.
Result<Diagnosis> diagnose(const referee::Record& record, referee::Side side,
                           const Subject& subject, std::span<const SeenTurn> turns);

// Of `own` and then its opponent, if that is at fault. With no `own`, of a side at fault alone.
Result<std::vector<Diagnosis>> diagnose_game(
    const referee::Record& record, std::optional<referee::Side> own,
    const std::function<Result<Subject>(referee::Side)>& subject_of,
    const referee::BySide<std::span<const SeenTurn>>& turns);

// A function that calls itself takes one line, and a long backtrace loses its middle.
std::vector<std::string> lines_of(const Scene& scene);
// "Memory 4.9 MiB, for a fee of 19%: stack 1.0 MiB, data 2.1 MiB, ...", and a line for its growth
// if it grew.
std::vector<std::string> lines_of(const MemoryUse& memory);

nlohmann::ordered_json to_json(const Diagnosis& diagnosis);

}  // namespace drydock::diagnosis
