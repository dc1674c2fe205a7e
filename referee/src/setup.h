// What FEN and SFEN have in common. Each game supplies `symbol_of(Piece)` and `in_check(Position)`.
#pragma once

#include <algorithm>
#include <format>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "drydock/contract/error.h"
#include "drydock/referee/board.h"
#include "drydock/referee/text.h"

namespace drydock::referee {

// What is wrong with a position, as the rest of a sentence.
template <typename T = void>
using Parsed = std::expected<T, std::string>;

template <typename... Arguments>
std::unexpected<std::string> flaw(std::format_string<Arguments...> format, Arguments&&... values) {
  return std::unexpected(std::format(format, std::forward<Arguments>(values)...));
}

using Fields = std::span<const std::string_view>;

struct SetupFormat {
  std::string_view name;
  // May come before the fields.
  std::string_view keyword;
  std::string_view start;
  std::size_t least_fields;
};

// Hands `read` every field of the format, those left out being taken from the standard start.
template <typename Position>
Result<Position> parse_setup(std::string_view text, const SetupFormat& format,
                             Parsed<Position> (*read)(Fields)) {
  const auto refuse = [&](const std::string& cause) {
    return Error{"bad_position", std::format("The {} is not valid: {}.", format.name, cause),
                 std::format("The standard start is \"{}\".", format.start)};
  };
  const auto standard = words_of(format.start);
  auto fields = words_of(text);
  if (!fields.empty() && fields.front() == format.keyword) fields.erase(fields.begin());
  if (fields.size() == 1 && fields.front() == "startpos") fields = standard;
  if (fields.size() < format.least_fields || fields.size() > standard.size()) {
    return std::unexpected(
        refuse(std::format("it needs {} to {} fields and has {}", format.least_fields,
                           standard.size(), fields.size())));
  }
  while (fields.size() < standard.size()) fields.push_back(standard[fields.size()]);
  return read(fields).transform_error(refuse);
}

// Removes a piece's symbol from the front of `text`. `last` is the last of the game's kinds.
template <typename Kind>
Parsed<BasicPiece<Kind>> take_piece(std::string_view& text, Kind last) {
  const std::string_view symbol = text.substr(0, text.starts_with('+') ? 2 : 1);
  text.remove_prefix(symbol.size());
  for (int kind = 1; kind <= std::to_underlying(last); ++kind) {
    for (const Side side : kSides) {
      const BasicPiece<Kind> piece{static_cast<Kind>(kind), side};
      if (symbol_of(piece) == symbol) return piece;
    }
  }
  return flaw("{} is not a piece", quote(symbol));
}

template <typename Kind, int Size>
Parsed<> read_row(std::string_view text, int row, Kind last, BasicBoard<Kind, Size>& board) {
  int column = 0;
  while (!text.empty() && column < Size) {
    if (text.front() >= '1' && text.front() <= '9') {
      column += text.front() - '0';
      text.remove_prefix(1);
      continue;
    }
    const auto piece = take_piece(text, last);
    if (!piece) return std::unexpected(piece.error());
    board[{column++, row}] = *piece;
  }
  if (column != Size || !text.empty()) {
    return flaw("row {} from the top does not have {} squares", row + 1, Size);
  }
  return {};
}

template <typename Kind, int Size>
Parsed<> read_board(std::string_view text, Kind last, BasicBoard<Kind, Size>& board) {
  const auto rows = std::ranges::count(text, '/') + 1;
  if (rows != Size) return flaw("the board needs {} rows and has {}", Size, rows);
  int row = 0;
  for (const auto part : std::views::split(text, '/')) {
    if (auto read = read_row(std::string_view(part), row++, last, board); !read) return read;
  }
  return {};
}

template <typename Board>
std::string write_board(const Board& board) {
  std::string text;
  for (const Square square : Board::kSquares) {
    if (square.column == 0 && square.row > 0) text += '/';
    if (board[square]) {
      text += symbol_of(board[square]);
    } else if (square.column > 0 && !board[{square.column - 1, square.row}]) {
      ++text.back();
    } else {
      text += '1';
    }
  }
  return text;
}

template <typename Board>
int count_of(const Board& board, typename Board::Piece piece) {
  return static_cast<int>(
      std::ranges::count(Board::kSquares, piece, [&](Square square) { return board[square]; }));
}

// Sets the side to move and finds the kings, of which only that side's may be in check.
template <typename Position>
Parsed<> read_turn(std::string_view text, BySide<std::string_view> letters, GameKind game,
                   Position& position) {
  using Board = decltype(position.board);
  using Kind = decltype(Board::Piece::kind);
  if (text != letters.first && text != letters.second) {
    return flaw("the side to move is {}, not {} or {}", quote(text), letters.first, letters.second);
  }
  position.to_move = text == letters.first ? Side::First : Side::Second;

  for (const Side side : kSides) {
    const typename Board::Piece king{Kind::King, side};
    const int kings = count_of(position.board, king);
    if (kings != 1) return flaw("{} has {} kings, not one", title_of(side, game), kings);
    position.kings[side] = *std::ranges::find(
        Board::kSquares, king, [&](Square square) { return position.board[square]; });
  }
  Position passed = position;
  passed.to_move = opponent_of(position.to_move);
  if (in_check(passed)) {
    return flaw("{} is in check but is not to move", title_of(passed.to_move, game));
  }
  return {};
}

inline Parsed<> read_counter(std::string_view text, std::string_view name, int& counter) {
  constexpr int kMost = 999'999;
  const auto value = parse_count(text, kMost);
  if (!value) return flaw("the {} is {}, not a number from 0 to {}", name, quote(text), kMost);
  counter = *value;
  return {};
}

}  // namespace drydock::referee
