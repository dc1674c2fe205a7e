// Legal shogi moves and drops.
#include <algorithm>
#include <array>

#include "drydock/referee/shogi.h"
#include "movement.h"

namespace drydock::referee::shogi {

namespace {

constexpr Movement kGold{.steps = kLines | kForwardDiagonals};
constexpr auto kMovements = std::to_array<Movement>({
    {},                                       // None
    {.steps = kForward},                      // Pawn
    {.slides = kForward},                     // Lance
    {.steps = kForemostLeaps},                // Knight
    {.steps = kForward | kDiagonals},         // Silver
    {.slides = kDiagonals},                   // Bishop
    {.slides = kLines},                       // Rook
    kGold,                                    // Gold
    {.steps = kLines | kDiagonals},           // King
    kGold,                                    // Tokin
    kGold,                                    // PromotedLance
    kGold,                                    // PromotedKnight
    kGold,                                    // PromotedSilver
    {.steps = kLines, .slides = kDiagonals},  // Horse
    {.steps = kDiagonals, .slides = kLines},  // Dragon
});

using Moves = std::vector<Move>;

bool is_safe(const Position& position, Move move) {
  return !is_king_attacked(kMovements, after(position, move), position.to_move);
}

// For a square that the piece on `from` attacks.
void add_moves_between(const Position& position, Square from, Square to, Moves& moves) {
  const Piece piece = position.board[from];
  const Move plain{piece.kind, from, to};
  if (!is_safe(position, plain)) return;
  if (!is_stranded(piece, to)) moves.push_back(plain);
  const bool in_zone = in_promotion_zone(from, piece.side) || in_promotion_zone(to, piece.side);
  if (in_zone && can_promote(piece.kind)) moves.push_back({piece.kind, from, to, true});
}

// Visits nothing unless the piece on `from` is the mover's.
void for_each_own_target(const Position& position, Square from, auto visit) {
  if (position.board[from].belongs_to(position.to_move))
    for_each_target(kMovements, position.board, from, visit);
}

// A piece that would be stranded may promote, so every safe target is a move.
bool has_board_move(const Position& position) {
  return std::ranges::any_of(Board::kSquares, [&](Square from) {
    bool has_move = false;
    for_each_own_target(position, from, [&](Square to) {
      has_move = has_move || is_safe(position, {position.board[from].kind, from, to});
    });
    return has_move;
  });
}

void add_drops(const Position& position, Moves& moves) {
  for (const Kind kind : kHandKinds) {
    if (position.hands[position.to_move][kind] == 0) continue;
    for (const Square to : Board::kSquares) {
      if (is_legal_drop(position, kind, to)) moves.push_back({kind, std::nullopt, to});
    }
  }
}

// A pawn checks from the next square, so no drop can answer it.
bool pawn_drop_mates(const Position& position, Move drop) {
  const Side side = position.to_move;
  return ahead_of(drop.to, side) == position.kings[opponent_of(side)] &&
         !has_board_move(after(position, drop));
}

}  // namespace

int pawns_on_file(const Board& board, int column, Side side) {
  int pawns = 0;
  for (int row = 0; row < Board::kSize; ++row) {
    if (board[{column, row}] == Piece{Kind::Pawn, side}) ++pawns;
  }
  return pawns;
}

bool is_stranded(Piece piece, Square square) {
  const int room = Board::rows_ahead(square, piece.side);
  if (piece.kind == Kind::Knight) return room < 2;
  return room == 0 && (piece.kind == Kind::Pawn || piece.kind == Kind::Lance);
}

bool in_check(const Position& position) {
  return is_king_attacked(kMovements, position, position.to_move);
}

bool is_legal_drop(const Position& position, Kind kind, Square to) {
  const Side side = position.to_move;
  const Move drop{kind, std::nullopt, to};
  if (position.hands[side][kind] == 0 || position.board[to]) return false;
  if (is_stranded({kind, side}, to) || !is_safe(position, drop)) return false;
  return kind != Kind::Pawn ||
         (pawns_on_file(position.board, to.column, side) == 0 && !pawn_drop_mates(position, drop));
}

std::vector<Move> legal_moves_between(const Position& position, Square from, Square to) {
  Moves moves;
  for_each_own_target(position, from, [&](Square target) {
    if (target == to) add_moves_between(position, from, to, moves);
  });
  return moves;
}

bool has_legal_move(const Position& position) {
  if (has_board_move(position)) return true;
  Moves drops;
  add_drops(position, drops);
  return !drops.empty();
}

std::vector<Move> legal_moves(const Position& position) {
  Moves moves;
  for (const Square from : Board::kSquares)
    for_each_own_target(position, from,
                        [&](Square to) { add_moves_between(position, from, to, moves); });
  add_drops(position, moves);
  return moves;
}

Position after(const Position& position, Move move) {
  const Side side = position.to_move;
  Position next = position;
  if (move.from) {
    next.board[*move.from] = {};
  } else {
    --next.hands[side][move.kind];
  }
  if (const Piece taken = position.board[move.to]) ++next.hands[side][unpromoted(taken.kind)];
  next.board[move.to] = {move.promotes ? promoted(move.kind) : move.kind, side};
  if (move.kind == Kind::King) next.kings[side] = move.to;
  next.to_move = opponent_of(side);
  ++next.move_number;
  return next;
}

}  // namespace drydock::referee::shogi
