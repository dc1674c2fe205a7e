// Tries an engine on what most often goes wrong in a first game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drydock/diagnosis/diagnosis.h"

namespace drydock::diagnosis {

struct Trial {
  // "handshake", "first_move", "long_game" or "forced_move", and the same for people.
  std::string_view name;
  std::string_view title;
  // The referee's sentence, if it would have lost.
  std::optional<std::string> fault = {};
  std::string move = {};
  // The costliest turn's, and how much of that came before its first reading of a clock.
  std::uint64_t charged = 0;
  std::uint64_t first_clock = 0;
  Milliseconds limit = {};
};

struct Trials {
  // They stop at a failed handshake.
  std::vector<Trial> trials;
  // Of them all, with each finding once.
  Diagnosis diagnosis;
};

// Each trial has a fresh player. `settings` gives the game, the move time and the names.
Result<Trials> try_engine(const referee::GameSettings& settings, const Subject& subject);

nlohmann::ordered_json to_json(const Trial& trial);

}  // namespace drydock::diagnosis
