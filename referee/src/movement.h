// How pieces step and slide. Each game supplies a table of its pieces, and the geometry is shared.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "drydock/referee/board.h"

namespace drydock::referee {

// An offset as its owner sees it.
struct Direction {
  int right;
  int forward;
};

// clang-format off
inline constexpr auto kDirections = std::to_array<Direction>({
    {0, 1},   {-1, 0}, {1, 0},   {0, -1},  // Along lines.
    {-1, 1},  {1, 1},  {-1, -1}, {1, -1},  // Along diagonals.
    {-1, 2},  {1, 2},  {-2, 1},  {2, 1},   // A knight's leaps forward,
    {-2, -1}, {2, -1}, {-1, -2}, {1, -2},  // and back.
});
// clang-format on

// Sets of `kDirections`, a bit for each.
inline constexpr unsigned kForward = 0x1;
inline constexpr unsigned kLines = 0xF;
inline constexpr unsigned kForwardDiagonals = 0x30;
inline constexpr unsigned kDiagonals = 0xF0;
inline constexpr unsigned kForemostLeaps = 0x300;
inline constexpr unsigned kLeaps = 0xFF00;

struct Movement {
  unsigned steps = 0;
  unsigned slides = 0;
};

// In the order of a game's `Kind`.
using Movements = std::span<const Movement>;

constexpr Square shifted(Square square, Direction direction, Side side) {
  const int sign = side == Side::First ? 1 : -1;
  return {square.column + sign * direction.right, square.row - sign * direction.forward};
}

constexpr Square ahead_of(Square square, Side side) { return shifted(square, {0, 1}, side); }

// Visits each square that the piece on `from` attacks and that its own side does not hold.
template <typename Board>
void for_each_target(Movements movements, const Board& board, Square from, auto visit) {
  const auto [kind, side] = board[from];
  const Movement movement = movements[std::to_underlying(kind)];
  for (std::size_t index = 0; index < kDirections.size(); ++index) {
    const unsigned bit = 1U << index;
    if (!((movement.steps | movement.slides) & bit)) continue;
    Square to = shifted(from, kDirections[index], side);
    while (Board::contains(to) && !board[to].belongs_to(side)) {
      visit(to);
      if (board[to] || !(movement.slides & bit)) break;
      to = shifted(to, kDirections[index], side);
    }
  }
}

template <typename Board>
bool is_attacked(Movements movements, const Board& board, Square target, Side attacker) {
  // The defender sees each direction turned around, so its steps lead back to the attacker.
  const Side defender = opponent_of(attacker);
  for (std::size_t index = 0; index < kDirections.size(); ++index) {
    const unsigned bit = 1U << index;
    const Square nearest = shifted(target, kDirections[index], defender);
    Square from = nearest;
    while (!(bit & kLeaps) && Board::contains(from) && !board[from]) {
      from = shifted(from, kDirections[index], defender);
    }
    if (!Board::contains(from) || !board[from].belongs_to(attacker)) continue;
    const Movement movement = movements[std::to_underlying(board[from].kind)];
    if ((movement.slides | (from == nearest ? movement.steps : 0)) & bit) return true;
  }
  return false;
}

template <typename Position>
bool is_king_attacked(Movements movements, const Position& position, Side side) {
  return is_attacked(movements, position.board, position.kings[side], opponent_of(side));
}

}  // namespace drydock::referee
