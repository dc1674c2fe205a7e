#include "drydock/referee/diagram.h"

#include <array>
#include <format>
#include <utility>

namespace drydock::referee {
namespace {

// Colours of the 256-colour palette.
constexpr int kLightSquare = 180;
constexpr int kDarkSquare = 137;
constexpr int kLastMove = 107;
constexpr int kShogiBoard = 222;
constexpr BySide<int> kChessInk{231, 16};
constexpr BySide<int> kShogiInk{16, 124};

std::string painted(std::string_view text, int ink, int paper) {
  return std::format("\x1b[38;5;{};48;5;{}m{}\x1b[0m", ink, paper, text);
}

// Solid shapes for both sides, as outlines are hard to see on a coloured square. The pawn is
// followed by a selector that keeps terminals from drawing it as an emoji.
std::string colour_cell(chess::Piece piece, Square square, bool moved) {
  constexpr auto kCells =
      std::to_array<std::string_view>({"   ", " ♟\uFE0E ", " ♞ ", " ♝ ", " ♜ ", " ♛ ", " ♚ "});
  const int paper = (square.column + square.row) % 2 == 0 ? kLightSquare : kDarkSquare;
  return painted(kCells[std::to_underlying(piece.kind)], kChessInk[piece.side],
                 moved ? kLastMove : paper);
}

// Text cannot be turned upside down, so Gote's pieces carry a "v", as in KIF diagrams.
std::string colour_cell(shogi::Piece piece, Square, bool moved) {
  const char mark = piece.belongs_to(Side::Second) ? 'v' : ' ';
  return painted(std::format("{}{} ", mark, kanji_of(piece.kind)), kShogiInk[piece.side],
                 moved ? kLastMove : kShogiBoard);
}

template <typename Position, typename Move>
std::string cell_of(const History<Position, Move>& history, Square square, DiagramStyle style,
                    int width) {
  const auto piece = history.positions.back().board[square];
  const bool arrived = !history.moves.empty() && history.moves.back().to == square;
  const bool left = !history.moves.empty() && history.moves.back().from == square;
  if (style == DiagramStyle::Colour) return colour_cell(piece, square, arrived || left);
  return std::format("{}{:>{}}{}", arrived ? '[' : ' ', symbol_of(piece), width - 2,
                     arrived ? ']' : ' ');
}

// A letter names each file and each rank, and every cell is `width` columns wide.
std::string draw_board(const auto& history, std::string_view files, std::string_view ranks,
                       DiagramStyle style, int width) {
  std::string text;
  for (int row = 0; std::cmp_less(row, ranks.size()); ++row) {
    text += {ranks[row], ' '};
    for (int column = 0; std::cmp_less(column, files.size()); ++column) {
      text += cell_of(history, {column, row}, style, width);
    }
    if (text.ends_with(' ')) text.pop_back();
    text += '\n';
  }
  text += ' ';
  for (const char file : files) text += std::format("{:>{}}", file, width);
  return text + '\n';
}

std::string draw_hand(const shogi::Position& position, Side side, DiagramStyle style) {
  std::string pieces;
  for (const shogi::Kind kind : shogi::kHandKinds) {
    const int count = position.hands[side][kind];
    if (count == 0) continue;
    pieces += ' ';
    pieces += style == DiagramStyle::Colour ? std::string(kanji_of(kind))
                                            : shogi::symbol_of({kind, side});
    if (count > 1) pieces += std::to_string(count);
  }
  return std::format("{} in hand:{}\n", title_of(side, GameKind::Shogi),
                     pieces.empty() ? " -" : pieces);
}

std::string draw(const ChessHistory& history, DiagramStyle style) {
  return draw_board(history, "abcdefgh", "87654321", style, 3);
}

std::string draw(const ShogiHistory& history, DiagramStyle style) {
  const shogi::Position& now = history.positions.back();
  return draw_hand(now, Side::Second, style) +
         draw_board(history, "987654321", "abcdefghi", style, 4) +
         draw_hand(now, Side::First, style);
}

}  // namespace

std::string draw_position(const Game& game, DiagramStyle style) {
  return std::visit([&](const auto& history) { return draw(history, style); }, game.history());
}

}  // namespace drydock::referee
