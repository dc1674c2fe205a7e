// The rules of shogi.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "drydock/contract/error.h"
#include "drydock/referee/board.h"

namespace drydock::referee::shogi {

// The promoted kinds follow the king, in the order of the six that promote.
enum class Kind : std::uint8_t {
  None,
  Pawn,
  Lance,
  Knight,
  Silver,
  Bishop,
  Rook,
  Gold,
  King,
  Tokin,
  PromotedLance,
  PromotedKnight,
  PromotedSilver,
  Horse,
  Dragon,
};
using Board = BasicBoard<Kind, 9>;
using Piece = Board::Piece;

constexpr bool can_promote(Kind kind) { return kind >= Kind::Pawn && kind <= Kind::Rook; }

constexpr Kind promoted(Kind kind) {
  return can_promote(kind) ? Kind(std::to_underlying(kind) + std::to_underlying(Kind::King)) : kind;
}

constexpr Kind unpromoted(Kind kind) {
  return kind > Kind::King ? Kind(std::to_underlying(kind) - std::to_underlying(Kind::King)) : kind;
}

// In the order in which hands are written.
inline constexpr std::array kHandKinds{Kind::Rook,   Kind::Bishop, Kind::Gold, Kind::Silver,
                                       Kind::Knight, Kind::Lance,  Kind::Pawn};

// A count for each of `kHandKinds`.
class Hand {
 public:
  std::uint8_t& operator[](Kind kind) { return counts_[std::to_underlying(kind)]; }
  int operator[](Kind kind) const { return counts_[std::to_underlying(kind)]; }
  bool operator==(const Hand&) const = default;

 private:
  std::array<std::uint8_t, std::to_underlying(Kind::King)> counts_{};
};

inline constexpr std::string_view kStart =
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

struct Move {
  // The piece as it was before the move.
  Kind kind = Kind::None;
  // Empty for a drop.
  std::optional<Square> from;
  Square to;
  bool promotes = false;

  bool operator==(const Move&) const = default;
};

// Make one with `parse_sfen` or `after`, which keep the fields true to each other.
struct Position {
  Board board;
  BySide<Square> kings;
  Side to_move = Side::First;
  BySide<Hand> hands;
  int move_number = 1;
};

// Also takes "startpos", a leading "sfen", any spacing, and an SFEN without its move number.
Result<Position> parse_sfen(std::string_view text);
std::string to_sfen(const Position& position);

constexpr bool in_promotion_zone(Square square, Side side) {
  return Board::rows_ahead(square, side) < 3;
}

// Whether a piece on this square could never move again.
bool is_stranded(Piece piece, Square square);
// Promoted pawns do not count.
int pawns_on_file(const Board& board, int column, Side side);
bool in_check(const Position& position);
bool has_legal_move(const Position& position);
std::vector<Move> legal_moves(const Position& position);
std::vector<Move> legal_moves_between(const Position& position, Square from, Square to);
// `kind` must be one of `kHandKinds`.
bool is_legal_drop(const Position& position, Kind kind, Square to);
// `move` must be legal.
Position after(const Position& position, Move move);

// The legal move that USI spells exactly as `text`.
std::optional<Move> parse_move(const Position& position, std::string_view text);
// USI's spelling: "8h2b+" or "P*5e".
std::string to_text(Move move);
std::string to_text(Square square);
std::optional<Square> parse_square(std::string_view text);
// As KIF has it: "２二角成(88)", or "同　銀(31)" when `previous` went to the same square.
std::string to_japanese(Move move, std::optional<Move> previous);
// As CSA has it: "+8822UM".
std::string to_csa(Move move, Side side);
// The lines that set up a position in each format.
std::string to_kif(const Position& position);
std::string to_csa(const Position& position);
// Upper case for Sente: "S" or "+s".
std::string symbol_of(Piece piece);
// One character, for diagrams.
std::string_view kanji_of(Kind kind);

// Whether the side to move wins by declaring an entering king, under the 27-point rule.
bool may_declare_win(const Position& position);
// How the last of a game's positions ends it, if it does. The limit on plies is not applied.
Outcome outcome_of(std::span<const Position> history);

}  // namespace drydock::referee::shogi
