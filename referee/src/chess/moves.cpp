// Legal chess moves: each piece's candidates, less those that leave its king attacked.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "chess/special_moves.h"
#include "drydock/referee/chess.h"
#include "movement.h"

namespace drydock::referee::chess {

namespace {

// A pawn's row has its captures only.
constexpr auto kMovements = std::to_array<Movement>({
    {},                               // None
    {.steps = kForwardDiagonals},     // Pawn
    {.steps = kLeaps},                // Knight
    {.slides = kDiagonals},           // Bishop
    {.slides = kLines},               // Rook
    {.slides = kLines | kDiagonals},  // Queen
    {.steps = kLines | kDiagonals},   // King
});

using Moves = std::vector<Move>;

Moves with_room_for_one_piece() {
  constexpr std::size_t kMovesOfAQueen = 27;
  Moves moves;
  moves.reserve(kMovesOfAQueen);
  return moves;
}

void add_pawn_moves(const Position& position, Square from, Moves& moves) {
  const Board& board = position.board;
  const Side side = position.to_move;
  const auto add = [&](Square to) {
    if (Board::rows_ahead(to, side) > 0) {
      moves.push_back({from, to, {}});
      return;
    }
    for (const Kind kind : {Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight}) {
      moves.push_back({from, to, kind});
    }
  };
  for_each_target(kMovements, board, from, [&](Square to) {
    if (board[to] || to == position.en_passant) add(to);
  });
  const Square next = ahead_of(from, side);
  if (board[next]) return;
  add(next);
  const Square beyond = ahead_of(next, side);
  if (Board::rows_ahead(from, side) == 6 && !board[beyond]) add(beyond);
}

// The king's last square is tested as that of any other move is.
void add_castling(const Position& position, Moves& moves) {
  const Side side = position.to_move;
  const Square king = position.kings[side];
  for (const Wing& wing : kWings) {
    if (!(position.castling[side].*wing.right)) continue;
    Square gap{king.column + wing.step, king.row};
    const Square crossed = gap;
    while (!position.board[gap]) gap.column += wing.step;
    if (gap == rook_home(wing, side) && !in_check(position) &&
        !is_attacked(kMovements, position.board, crossed, opponent_of(side))) {
      moves.push_back({king, {crossed.column + wing.step, king.row}, {}});
    }
  }
}

void add_candidates(const Position& position, Square from, Moves& moves) {
  const Piece piece = position.board[from];
  if (!piece.belongs_to(position.to_move)) return;
  if (piece.kind == Kind::Pawn) {
    add_pawn_moves(position, from, moves);
    return;
  }
  for_each_target(kMovements, position.board, from,
                  [&](Square to) { moves.push_back({from, to, {}}); });
  if (piece.kind == Kind::King) add_castling(position, moves);
}

// Changes the board and the kings, and nothing else.
Position with_pieces_moved(const Position& position, Move move) {
  Position next = position;
  const auto [kind, side] = std::exchange(next.board[move.from], {});
  next.board[move.to] = {move.promotion.value_or(kind), side};
  if (kind == Kind::King) next.kings[side] = move.to;
  if (is_en_passant(position, move)) next.board[*square_captured_by(position, move)] = {};
  if (const Wing* wing = castling_wing(position, move)) {
    std::swap(next.board[rook_home(*wing, side)],
              next.board[{move.from.column + wing->step, move.from.row}]);
  }
  return next;
}

bool is_safe(const Position& position, Move move) {
  return !is_king_attacked(kMovements, with_pieces_moved(position, move), position.to_move);
}

}  // namespace

void offer_en_passant(Position& position, Square target) {
  const Side side = position.to_move;
  position.en_passant = target;
  const bool possible = std::ranges::any_of(std::array{-1, 1}, [&](int right) {
    const Square from = shifted(target, {right, -1}, side);
    return Board::contains(from) && position.board[from] == Piece{Kind::Pawn, side} &&
           is_safe(position, {from, target, {}});
  });
  if (!possible) position.en_passant.reset();
}

bool in_check(const Position& position) {
  return is_king_attacked(kMovements, position, position.to_move);
}

std::vector<Move> legal_moves_between(const Position& position, Square from, Square to) {
  Moves moves = with_room_for_one_piece();
  add_candidates(position, from, moves);
  std::erase_if(moves, [&](Move move) { return move.to != to || !is_safe(position, move); });
  return moves;
}

std::optional<Square> square_captured_by(const Position& position, Move move) {
  if (is_en_passant(position, move)) return Square{move.to.column, move.from.row};
  return position.board[move.to] ? std::optional(move.to) : std::nullopt;
}

std::vector<Move> legal_captures_of(const Position& position, Square square) {
  Moves moves;
  if (position.en_passant != ahead_of(square, position.to_move) &&
      !is_attacked(kMovements, position.board, square, position.to_move))
    return moves;
  for (const Square from : Board::kSquares) add_candidates(position, from, moves);
  std::erase_if(moves, [&](Move move) {
    return square_captured_by(position, move) != square || !is_safe(position, move);
  });
  return moves;
}

bool has_legal_move(const Position& position) {
  Moves moves = with_room_for_one_piece();
  return std::ranges::any_of(Board::kSquares, [&](Square from) {
    moves.clear();
    add_candidates(position, from, moves);
    return std::ranges::any_of(moves, [&](Move move) { return is_safe(position, move); });
  });
}

std::vector<Move> legal_moves(const Position& position) {
  Moves moves;
  for (const Square from : Board::kSquares) add_candidates(position, from, moves);
  std::erase_if(moves, [&](Move move) { return !is_safe(position, move); });
  return moves;
}

Position after(const Position& position, Move move) {
  Position next = with_pieces_moved(position, move);
  next.to_move = opponent_of(position.to_move);
  if (next.to_move == Side::First) ++next.move_number;

  const bool pawn_moved = position.board[move.from].kind == Kind::Pawn;
  next.quiet_plies = pawn_moved || position.board[move.to] ? 0 : position.quiet_plies + 1;

  for (const Side side : kSides) {
    for (const Wing& wing : kWings) {
      if (!stands_ready(next.board, wing, side)) next.castling[side].*wing.right = false;
    }
  }
  next.en_passant.reset();
  if (pawn_moved && std::abs(move.to.row - move.from.row) == 2) {
    offer_en_passant(next, ahead_of(move.from, position.to_move));
  }
  return next;
}

}  // namespace drydock::referee::chess
