// All that a page needs to draw a game, so that the rules are written nowhere else.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "drydock/referee/game.h"
#include "drydock/referee/record.h"

namespace drydock::referee {

struct Frame {
  // A FEN or an SFEN.
  std::string position;
  // The move that led here, in UCI or USI and as people write it. The start has neither.
  std::optional<std::string> move;
  std::optional<std::string> notation;
  // Whether the side to move is in check.
  bool check = false;
  // The first side's lead in centipawns, with pieces in hand.
  int material = 0;

  bool operator==(const Frame&) const = default;
};

// The game as it stands.
Frame frame_of(const Game& game);

// The start, and a frame for each move. The error's code is `bad_position` or `bad_record`.
Result<std::vector<Frame>> frames_of(GameKind kind, const std::optional<std::string>& start,
                                     std::span<const std::string> moves);
Result<std::vector<Frame>> frames_of(const Record& record);

nlohmann::ordered_json to_json(const Frame& frame);
nlohmann::ordered_json to_json(std::span<const Frame> frames);

}  // namespace drydock::referee
