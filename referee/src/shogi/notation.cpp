// Shogi moves as text: USI for engines, Japanese for people and KIF, and CSA.
#include <array>
#include <format>
#include <utility>

#include "drydock/referee/shogi.h"

namespace drydock::referee::shogi {
namespace {

struct Names {
  BySide<std::string_view> symbol;
  std::string_view csa;
  std::string_view japanese;
  std::string_view kanji;
};

// In the order of `Kind`.
constexpr auto kNames = std::to_array<Names>({
    {{".", "."}, "", "", "・"},
    {{"P", "p"}, "FU", "歩", "歩"},
    {{"L", "l"}, "KY", "香", "香"},
    {{"N", "n"}, "KE", "桂", "桂"},
    {{"S", "s"}, "GI", "銀", "銀"},
    {{"B", "b"}, "KA", "角", "角"},
    {{"R", "r"}, "HI", "飛", "飛"},
    {{"G", "g"}, "KI", "金", "金"},
    {{"K", "k"}, "OU", "玉", "玉"},
    {{"+P", "+p"}, "TO", "と", "と"},
    {{"+L", "+l"}, "NY", "成香", "杏"},
    {{"+N", "+n"}, "NK", "成桂", "圭"},
    {{"+S", "+s"}, "NG", "成銀", "全"},
    {{"+B", "+b"}, "UM", "馬", "馬"},
    {{"+R", "+r"}, "RY", "龍", "龍"},
});

constexpr auto kFileNames =
    std::to_array<std::string_view>({"９", "８", "７", "６", "５", "４", "３", "２", "１"});
constexpr auto kRankNames =
    std::to_array<std::string_view>({"一", "二", "三", "四", "五", "六", "七", "八", "九"});

const Names& names_of(Kind kind) { return kNames[std::to_underlying(kind)]; }

// File and rank: "76".
std::string digits_of(Square square) {
  return {to_text(square).front(), static_cast<char>('1' + square.row)};
}

std::optional<Move> parse_drop(const Position& position, std::string_view text) {
  const auto to = parse_square(text.substr(2));
  if (!to) return std::nullopt;
  for (const Kind kind : kHandKinds) {
    const Move drop{kind, std::nullopt, *to};
    if (to_text(drop) == text && is_legal_drop(position, kind, *to)) return drop;
  }
  return std::nullopt;
}

}  // namespace

std::string symbol_of(Piece piece) { return std::string(names_of(piece.kind).symbol[piece.side]); }

std::string_view kanji_of(Kind kind) { return names_of(kind).kanji; }

std::string to_text(Square square) {
  return {static_cast<char>('9' - square.column), static_cast<char>('a' + square.row)};
}

std::optional<Square> parse_square(std::string_view text) {
  if (text.size() != 2) return std::nullopt;
  const Square square{'9' - text[0], text[1] - 'a'};
  return Board::contains(square) ? std::optional(square) : std::nullopt;
}

std::string to_text(Move move) {
  if (!move.from) return symbol_of({move.kind, Side::First}) + '*' + to_text(move.to);
  return to_text(*move.from) + to_text(move.to) + (move.promotes ? "+" : "");
}

std::optional<Move> parse_move(const Position& position, std::string_view text) {
  if (text.size() < 4) return std::nullopt;
  const auto from = parse_square(text.substr(0, 2));
  if (!from) return parse_drop(position, text);
  const auto to = parse_square(text.substr(2, 2));
  if (!to) return std::nullopt;
  for (const Move move : legal_moves_between(position, *from, *to)) {
    if (to_text(move) == text) return move;
  }
  return std::nullopt;
}

std::string to_japanese(Move move, std::optional<Move> previous) {
  std::string text = "同　";
  if (!previous || previous->to != move.to) {
    text = kFileNames[move.to.column];
    text += kRankNames[move.to.row];
  }
  text += names_of(move.kind).japanese;
  if (move.promotes) text += "成";
  return text + (move.from ? '(' + digits_of(*move.from) + ')' : "打");
}

std::string to_csa(Move move, Side side) {
  std::string text = side == Side::First ? "+" : "-";
  text += move.from ? digits_of(*move.from) : "00";
  text += digits_of(move.to);
  text += names_of(move.promotes ? promoted(move.kind) : move.kind).csa;
  return text;
}

std::string to_kif(const Position& position) {
  const auto hand_of = [&](Side side) {
    std::string text;
    for (const Kind kind : kHandKinds) {
      const int count = position.hands[side][kind];
      if (count == 0) continue;
      text += std::format("{}{}{}　", kanji_of(kind), count >= 10 ? "十" : "",
                          count > 1 && count != 10 ? kRankNames[count % 10 - 1] : "");
    }
    return text.empty() ? "なし" : text;
  };
  constexpr std::string_view kEdge = "+---------------------------+\n";
  std::string kif =
      std::format("後手の持駒：{}\n  ９ ８ ７ ６ ５ ４ ３ ２ １\n{}", hand_of(Side::Second), kEdge);
  for (const Square square : Board::kSquares) {
    const Piece piece = position.board[square];
    kif += std::format("{}{}{}", square.column == 0 ? "|" : "",
                       piece.belongs_to(Side::Second) ? 'v' : ' ', kanji_of(piece.kind));
    if (square.column == Board::kSize - 1) kif += std::format("|{}\n", kRankNames[square.row]);
  }
  return kif + std::format("{}先手の持駒：{}\n{}", kEdge, hand_of(Side::First),
                           position.to_move == Side::Second ? "後手番\n" : "");
}

std::string to_csa(const Position& position) {
  constexpr BySide<char> kSigns{'+', '-'};
  std::string csa;
  for (const Square square : Board::kSquares) {
    const Piece piece = position.board[square];
    if (square.column == 0) csa += std::format("P{}", square.row + 1);
    csa += piece ? std::format("{}{}", kSigns[piece.side], names_of(piece.kind).csa) : " * ";
    if (square.column == Board::kSize - 1) csa += '\n';
  }
  for (const Side side : kSides) {
    csa += {'P', kSigns[side]};
    for (const Kind kind : kHandKinds) {
      for (int count = position.hands[side][kind]; count > 0; --count)
        csa += std::format("00{}", names_of(kind).csa);
    }
    csa += '\n';
  }
  return csa + kSigns[position.to_move] + '\n';
}

}  // namespace drydock::referee::shogi
