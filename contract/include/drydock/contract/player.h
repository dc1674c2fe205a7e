// All that a referee knows of an engine: give it lines, get lines and a cost back.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/contract/error.h"
#include "drydock/contract/time.h"
#include "drydock/contract/turn_notes.h"

namespace drydock {

enum class TurnEnd : std::uint8_t { Waiting, Timeout, Crash, Exit };

// A move that a decision model weighed.
struct Candidate {
  // In SAN.
  std::string notation;
  double probability = 0;

  bool operator==(const Candidate&) const = default;
};

// The failure of a turn that a decision model did not answer, however often it was asked.
inline constexpr const char* kModelFailed = "model_failed";

struct Turn {
  // Only `Waiting` is a finished turn; after any other end the player is gone.
  TurnEnd end = TurnEnd::Waiting;
  std::string output;
  // Both are 0 for a turn that did not finish.
  std::uint64_t instructions = 0;
  std::uint64_t charged = 0;
  std::uint64_t memory_bytes = 0;
  // For a crash or an exit, what happened, to follow an engine's name: "divided by zero".
  std::string cause;
  // The end of what it wrote to standard error in this turn.
  std::string errors = {};
  TurnNotes notes = {};
  // Only when a trace was asked for.
  std::vector<WasiCall> calls = {};
  // Only from a decision model: its choice, and then the likeliest others.
  std::vector<Candidate> candidates = {};
};

class Player {
 public:
  virtual ~Player() = default;

  // Runs the player until it waits for input again. `input` has no final LF, and is empty for the
  // first turn, which is start-up. An error is the arena's own failure, never the player's.
  virtual Result<Turn> take_turn(std::string_view input, Milliseconds limit) = 0;
};

// Where `random_get` starts for each side of a game.
constexpr std::uint64_t random_state(std::uint64_t seed, bool moves_first) {
  return 2 * seed + (moves_first ? 0 : 1);
}

}  // namespace drydock
