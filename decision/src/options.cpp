// Describes each legal move by the rules alone. Nothing here judges a position.

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "drydock/decision/request.h"

namespace drydock::decision {
namespace {

using namespace referee::chess;
using referee::Reason;
using referee::Square;

std::string_view name_of(Kind kind) {
  constexpr std::array kNames{"", "pawn", "knight", "bishop", "rook", "queen", "king"};
  return kNames[std::to_underlying(kind)];
}

// Whether the side to move can come out more than `margin` pawns ahead by taking the piece on
// `square`, when each side may then take back on that square or stop.
bool can_gain_more_than(int margin, const Position& position, Square square) {
  return std::ranges::any_of(legal_captures_of(position, square), [&](Move capture) {
    const int gain = worth_in_pawns(position.board[square].kind) +
                     worth_in_pawns(capture.promotion.value_or(Kind::Pawn)) - 1;
    return gain > margin &&
           !can_gain_more_than(gain - margin - 1, after(position, capture), capture.to);
  });
}

std::string pieces_to_be_won(const Position& position) {
  std::string list;
  for (const Square square : Board::kSquares) {
    const Piece piece = position.board[square];
    if (piece.belongs_to(opponent_of(position.to_move)) && can_gain_more_than(0, position, square))
      list +=
          std::format("{}{} on {}", list.empty() ? "" : ", ", name_of(piece.kind), to_text(square));
  }
  return list;
}

std::string what_moves(const Position& position, Move move) {
  const Kind kind = position.board[move.from].kind;
  std::string text = std::format("Moves the {} from {} to {}.", name_of(kind), to_text(move.from),
                                 to_text(move.to));
  const int columns = move.to.column - move.from.column;
  if (kind == Kind::King && std::abs(columns) == 2)
    text += columns > 0 ? " Castles kingside." : " Castles queenside.";
  if (const auto square = square_captured_by(position, move))
    text += std::format(" Captures a {}{}.", name_of(position.board[*square].kind),
                        square == move.to ? "" : " en passant");
  if (move.promotion) text += std::format(" Promotes to a {}.", name_of(*move.promotion));
  return text;
}

// The move has led to the last of `positions`.
std::string what_follows(std::span<const Position> positions) {
  const Reason ending = outcome_of(positions).reason;
  if (ending == Reason::Checkmate) return " Gives checkmate and wins.";
  if (ending == Reason::Stalemate) return " Gives stalemate: a draw.";
  const std::string check = in_check(positions.back()) ? " Gives check." : "";
  if (ending == Reason::Repetition)
    return check + " Repeats a position for the third time: a draw.";
  const std::string pieces = ending == Reason::Unfinished ? pieces_to_be_won(positions.back()) : "";
  return pieces.empty() ? check
                        : std::format("{} Afterwards the opponent could win: {}.", check, pieces);
}

}  // namespace

std::vector<Option> options_in(const referee::Game& game) {
  std::vector<Position> positions = std::get<referee::ChessHistory>(game.history()).positions;
  const Position now = positions.back();
  positions.emplace_back();
  std::vector<Option> options;
  for (const Move move : legal_moves(now)) {
    positions.back() = after(now, move);
    options.emplace_back(to_text(move), to_san(now, move),
                         what_moves(now, move) + what_follows(positions));
  }
  std::ranges::sort(options, {}, &Option::move);
  return options;
}

}  // namespace drydock::decision
