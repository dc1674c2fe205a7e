// Castling and en passant, which the move generator, FEN and SAN all have to know.
#pragma once

#include <array>
#include <string_view>

#include "drydock/referee/chess.h"

namespace drydock::referee::chess {

struct Wing {
  bool CastlingRights::* right;
  int rook_column;
  // From the king toward the rook.
  int step;
  BySide<char> fen_letter;
  std::string_view san;
};

inline constexpr auto kWings = std::to_array<Wing>({
    {&CastlingRights::king_side, 7, 1, {'K', 'k'}, "O-O"},
    {&CastlingRights::queen_side, 0, -1, {'Q', 'q'}, "O-O-O"},
});

constexpr Square king_home(Side side) { return {4, side == Side::First ? 7 : 0}; }

constexpr Square rook_home(const Wing& wing, Side side) {
  return {wing.rook_column, king_home(side).row};
}

inline bool stands_ready(const Board& board, const Wing& wing, Side side) {
  return board[king_home(side)] == Piece{Kind::King, side} &&
         board[rook_home(wing, side)] == Piece{Kind::Rook, side};
}

// Null unless `move` castles.
inline const Wing* castling_wing(const Position& position, Move move) {
  if (position.board[move.from].kind != Kind::King) return nullptr;
  for (const Wing& wing : kWings) {
    if (move.to.column == move.from.column + 2 * wing.step) return &wing;
  }
  return nullptr;
}

inline bool is_en_passant(const Position& position, Move move) {
  return move.to == position.en_passant && position.board[move.from].kind == Kind::Pawn;
}

// Notes that a pawn has just passed over `target`, if the side to move can legally take it there.
void offer_en_passant(Position& position, Square target);

}  // namespace drydock::referee::chess
