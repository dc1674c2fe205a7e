// The ways in which a shogi position ends the game.
#include "drydock/referee/shogi.h"

namespace drydock::referee::shogi {
namespace {

constexpr int kOccurrencesToEnd = 4;
constexpr int kPiecesToDeclare = 10;
constexpr BySide<int> kPointsToDeclare{28, 27};

int points_of(Kind kind) {
  return unpromoted(kind) == Kind::Rook || unpromoted(kind) == Kind::Bishop ? 5 : 1;
}

// What came after the first of four occurrences of the last position; empty if it has had fewer.
std::span<const Position> repeated_span(std::span<const Position> history) {
  const Position& now = history.back();
  int occurrences = 1;
  for (std::size_t plies = 2; plies < history.size(); plies += 2) {
    const Position& then = history[history.size() - 1 - plies];
    if (then.hands == now.hands && then.board == now.board && ++occurrences == kOccurrencesToEnd) {
      return history.last(plies);
    }
  }
  return {};
}

Outcome rule_on_repetition(std::span<const Position> span) {
  BySide<bool> always_checked{true, true};
  for (const Position& position : span) {
    if (!in_check(position)) always_checked[position.to_move] = false;
  }
  // When both sides kept checking, neither is more to blame than the other.
  if (always_checked.first == always_checked.second) return no_winner(Reason::Repetition);
  return win_for(always_checked.first ? Side::First : Side::Second, Reason::PerpetualCheck);
}

}  // namespace

bool may_declare_win(const Position& position) {
  const Side side = position.to_move;
  if (!in_promotion_zone(position.kings[side], side) || in_check(position)) return false;
  int pieces = 0;
  int points = 0;
  for (const Square square : Board::kSquares) {
    const Piece piece = position.board[square];
    if (!piece.belongs_to(side) || piece.kind == Kind::King) continue;
    if (!in_promotion_zone(square, side)) continue;
    ++pieces;
    points += points_of(piece.kind);
  }
  for (const Kind kind : kHandKinds) points += position.hands[side][kind] * points_of(kind);
  return pieces >= kPiecesToDeclare && points >= kPointsToDeclare[side];
}

Outcome outcome_of(std::span<const Position> history) {
  const Position& now = history.back();
  if (!has_legal_move(now)) return loss_for(now.to_move, Reason::Checkmate);
  const auto repeated = repeated_span(history);
  return repeated.empty() ? Outcome{} : rule_on_repetition(repeated);
}

}  // namespace drydock::referee::shogi
