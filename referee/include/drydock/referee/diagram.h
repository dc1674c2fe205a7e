#pragma once

#include <cstdint>
#include <string>

#include "drydock/referee/game.h"

namespace drydock::referee {

enum class DiagramStyle : std::uint8_t {
  // ASCII, with the square of the last move in brackets.
  Plain,
  // ANSI colours and Unicode pieces, with the last move highlighted.
  Colour,
};

// The current position, for a terminal. Every line ends in LF and the number of lines depends only
// on the kind of game, so one diagram can be drawn over the last.
std::string draw_position(const Game& game, DiagramStyle style);

}  // namespace drydock::referee
