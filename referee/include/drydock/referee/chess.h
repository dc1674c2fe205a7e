// The rules of chess.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/contract/error.h"
#include "drydock/referee/board.h"

namespace drydock::referee::chess {

enum class Kind : std::uint8_t { None, Pawn, Knight, Bishop, Rook, Queen, King };
using Board = BasicBoard<Kind, 8>;
using Piece = Board::Piece;

// The king counts for nothing.
constexpr int worth_in_pawns(Kind kind) {
  return std::array{0, 1, 3, 3, 5, 9, 0}[static_cast<std::size_t>(kind)];
}

inline constexpr std::string_view kStart =
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

// Castling is the king's move of two squares.
struct Move {
  Square from;
  Square to;
  std::optional<Kind> promotion;

  bool operator==(const Move&) const = default;
};

struct CastlingRights {
  bool king_side = false;
  bool queen_side = false;

  bool operator==(const CastlingRights&) const = default;
};

// Make one with `parse_fen` or `after`, which keep the fields true to each other.
struct Position {
  Board board;
  BySide<Square> kings;
  Side to_move = Side::First;
  BySide<CastlingRights> castling;
  // Set only when the capture is legal.
  std::optional<Square> en_passant;
  // Plies since the last capture or pawn move.
  int quiet_plies = 0;
  int move_number = 1;
};

// Also takes "startpos", a leading "fen", any spacing, and a FEN without its counters.
Result<Position> parse_fen(std::string_view text);
std::string to_fen(const Position& position);

bool in_check(const Position& position);
bool has_legal_move(const Position& position);
std::vector<Move> legal_moves(const Position& position);
std::vector<Move> legal_moves_between(const Position& position, Square from, Square to);
// The legal moves that take the piece on `square`, en passant too.
std::vector<Move> legal_captures_of(const Position& position, Square square);
// `move` must be legal for these. A pawn that is taken en passant does not stand on `move.to`.
std::optional<Square> square_captured_by(const Position& position, Move move);
Position after(const Position& position, Move move);

// The legal move that UCI spells exactly as `text`.
std::optional<Move> parse_move(const Position& position, std::string_view text);
// The one legal move that `text` can mean, in SAN as people write it: 0-0, e8Q, Ng1-f3 and Nf3+!?
// too.
std::optional<Move> parse_san(const Position& position, std::string_view text);
// UCI's spelling: "e7e8q".
std::string to_text(Move move);
std::string to_text(Square square);
std::optional<Square> parse_square(std::string_view text);
std::string to_san(const Position& position, Move move);
// Upper case for White: "N" or "n".
std::string symbol_of(Piece piece);

// How the last of a game's positions ends it, if it does. The limit on plies is not applied.
Outcome outcome_of(std::span<const Position> history);

}  // namespace drydock::referee::chess
