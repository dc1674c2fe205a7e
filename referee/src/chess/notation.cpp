// Chess moves as text: UCI for engines and SAN for people.
#include <algorithm>
#include <cctype>
#include <utility>

#include "chess/special_moves.h"
#include "drydock/referee/chess.h"

namespace drydock::referee::chess {
namespace {

// As little of the starting square as tells `move` from those of other pieces of its kind.
std::string origin_of(const Position& position, Move move) {
  bool has_rival = false;
  bool shares_file = false;
  bool shares_rank = false;
  for (const Square from : Board::kSquares) {
    if (from == move.from || position.board[from] != position.board[move.from]) continue;
    if (legal_moves_between(position, from, move.to).empty()) continue;
    has_rival = true;
    shares_file |= from.column == move.from.column;
    shares_rank |= from.row == move.from.row;
  }
  if (!has_rival) return {};
  const std::string origin = to_text(move.from);
  if (!shares_file) return origin.substr(0, 1);
  return origin.substr(shares_rank ? 0 : 1);
}

std::string san_without_check(const Position& position, Move move) {
  if (const Wing* wing = castling_wing(position, move)) return std::string(wing->san);
  const Kind kind = position.board[move.from].kind;
  const bool captures = position.board[move.to] || is_en_passant(position, move);
  std::string san;
  if (kind != Kind::Pawn) {
    san = symbol_of({kind, Side::First}) + origin_of(position, move);
  } else if (captures) {
    san = to_text(move.from).front();
  }
  if (captures) san += 'x';
  san += to_text(move.to);
  if (move.promotion) san += '=' + symbol_of({*move.promotion, Side::First});
  return san;
}

}  // namespace

std::string symbol_of(Piece piece) {
  constexpr BySide<std::string_view> kLetters{".PNBRQK", ".pnbrqk"};
  return {kLetters[piece.side][std::to_underlying(piece.kind)]};
}

std::string to_text(Square square) {
  return {static_cast<char>('a' + square.column), static_cast<char>('8' - square.row)};
}

std::optional<Square> parse_square(std::string_view text) {
  if (text.size() != 2) return std::nullopt;
  const Square square{text[0] - 'a', '8' - text[1]};
  return Board::contains(square) ? std::optional(square) : std::nullopt;
}

std::string to_text(Move move) {
  std::string text = to_text(move.from) + to_text(move.to);
  if (move.promotion) text += symbol_of({*move.promotion, Side::Second});
  return text;
}

std::optional<Move> parse_move(const Position& position, std::string_view text) {
  const auto from = parse_square(text.substr(0, 2));
  const auto to = from ? parse_square(text.substr(2, 2)) : std::nullopt;
  if (!to) return std::nullopt;
  for (const Move move : legal_moves_between(position, *from, *to)) {
    if (to_text(move) == text) return move;
  }
  return std::nullopt;
}

std::optional<Move> parse_san(const Position& position, std::string_view text) {
  constexpr std::string_view kPieces = ".PNBRQK";
  std::string san(text);
  std::erase_if(san, [](char c) { return std::string_view("x:-=+#!?").contains(c); });
  std::ranges::replace(san, '0', 'O');
  if (san == "OO" || san == "OOO") {
    const Square king = position.kings[position.to_move];
    san = 'K' + to_text(king) + to_text(Square{san == "OO" ? 6 : 2, king.row});
    if (king.column != 4) return std::nullopt;
  }
  if (san.size() < 2) return std::nullopt;

  Kind kind = Kind::Pawn;
  std::optional<Kind> promotion;
  if (kPieces.contains(san.front())) {
    kind = Kind(kPieces.find(san.front()));
    san.erase(0, 1);
  }
  if (const auto last =
          kPieces.find(static_cast<char>(std::toupper(static_cast<unsigned char>(san.back()))));
      last != std::string_view::npos) {
    promotion = Kind(last);
    san.pop_back();
  }
  if (san.size() < 2) return std::nullopt;
  const auto to = parse_square(san.substr(san.size() - 2));
  san.resize(san.size() - 2);
  if (!to) return std::nullopt;
  // A pawn that names no file goes straight on.
  if (kind == Kind::Pawn && san.empty()) san = to_text(*to).front();

  std::optional<Move> found;
  for (const Square from : Board::kSquares) {
    if (position.board[from] != Piece{kind, position.to_move} || !to_text(from).contains(san))
      continue;
    if (!std::ranges::contains(legal_moves_between(position, from, *to),
                               Move{from, *to, promotion}))
      continue;
    if (found) return std::nullopt;
    found = Move{from, *to, promotion};
  }
  return found;
}

std::string to_san(const Position& position, Move move) {
  std::string san = san_without_check(position, move);
  const Position next = after(position, move);
  if (in_check(next)) san += has_legal_move(next) ? '+' : '#';
  return san;
}

}  // namespace drydock::referee::chess
