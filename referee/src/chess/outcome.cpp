// The ways in which a chess position ends the game.
#include <algorithm>
#include <array>

#include "drydock/referee/chess.h"

namespace drydock::referee::chess {
namespace {

constexpr int kOccurrencesToDraw = 3;
constexpr int kQuietPliesToDraw = 100;

// Bare kings, one minor piece, or bishops that all stand on one colour.
bool lacks_mating_material(const Board& board) {
  int knights = 0;
  std::array<int, 2> bishops_on{};
  for (const Square square : Board::kSquares) {
    switch (board[square].kind) {
      case Kind::None:
      case Kind::King: break;
      case Kind::Knight: ++knights; break;
      case Kind::Bishop: ++bishops_on[(square.column + square.row) % 2]; break;
      default: return false;
    }
  }
  if (knights > 0) return knights + bishops_on[0] + bishops_on[1] == 1;
  return bishops_on[0] == 0 || bishops_on[1] == 0;
}

bool is_third_occurrence(std::span<const Position> history) {
  const Position& now = history.back();
  // Nothing from before a capture or a pawn move can come back.
  const auto recent = history.last(std::min<std::size_t>(history.size(), now.quiet_plies + 1));
  const auto occurrences = std::ranges::count_if(recent, [&](const Position& then) {
    return then.to_move == now.to_move && then.board == now.board &&
           then.castling == now.castling && then.en_passant == now.en_passant;
  });
  return occurrences >= kOccurrencesToDraw;
}

}  // namespace

Outcome outcome_of(std::span<const Position> history) {
  const Position& now = history.back();
  if (!has_legal_move(now)) {
    return in_check(now) ? loss_for(now.to_move, Reason::Checkmate) : no_winner(Reason::Stalemate);
  }
  if (lacks_mating_material(now.board)) return no_winner(Reason::InsufficientMaterial);
  if (is_third_occurrence(history)) return no_winner(Reason::Repetition);
  if (now.quiet_plies >= kQuietPliesToDraw) return no_winner(Reason::FiftyMoves);
  return {};
}

}  // namespace drydock::referee::chess
