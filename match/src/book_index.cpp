#include "book_index.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include "text_file.h"

namespace drydock::match {
namespace {

using Places = std::vector<std::string_view>;

bool says_nothing(std::string_view line) {
  return line.empty() || std::string_view("#%;").contains(line.front()) || line.starts_with("//");
}

// Comments and variations, as they nest across the lines of one game.
struct Nesting {
  bool is_in_comment = false;
  int variations = 0;

  bool is_open() const { return is_in_comment || variations > 0; }

  void follow(std::string_view line) {
    for (const char c : line) {
      if (is_in_comment)
        is_in_comment = c != '}';
      else if (c == ';')
        return;
      else if (c == '{')
        is_in_comment = true;
      else if (c == '(' || c == ')')
        variations += c == '(' ? 1 : -1;
    }
  }
};

// A game ends where the next one's tags begin, or its first move if it has no tags.
Places split_pgn(std::string_view text) {
  Places games;
  Nesting nesting;
  bool has_moves = false;
  bool has_position = false;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (line.empty() || (!nesting.is_in_comment && says_nothing(line))) continue;
    // An [Event closes what was left open, so that one slip spoils one game, and is reported.
    const bool is_tag = line.starts_with(nesting.is_open() ? "[Event " : "[");
    const bool is_position = line.starts_with("[FEN ");
    const bool is_first_move = !nesting.is_open() && line.starts_with("1.") &&
                               !line.starts_with("1..") && !line.starts_with("1. ..");
    if (games.empty() || (has_moves && (is_tag || is_first_move)) ||
        (has_position && is_position)) {
      games.push_back(line);
      nesting = {};
      has_moves = has_position = false;
    }
    games.back() = {games.back().begin(), line.end()};
    has_position = has_position || is_position;
    if (is_tag && line.ends_with(']')) continue;
    const bool is_only_comment =
        (nesting.is_in_comment || line.starts_with('{')) && line.find('}') >= line.size() - 1;
    has_moves = has_moves || !is_only_comment;
    nesting.follow(line);
  }
  return games;
}

std::string_view unquoted(std::string_view cell) {
  cell = take_line(cell);
  const bool is_quoted = cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"');
  return is_quoted ? cell.substr(1, cell.size() - 2) : cell;
}

std::optional<std::size_t> column_named(std::string_view wanted, std::string_view header) {
  for (const auto [column, name] : std::views::enumerate(header | std::views::split('\t')))
    if (std::ranges::equal(unquoted(std::string_view(name)), wanted, {},
                           [](char c) { return c | ' '; }))
      return column;
  return {};
}

// A row that lacks the column is taken whole, and so is reported.
std::string_view cell_of(std::string_view row, std::size_t column) {
  auto cells = row | std::views::split('\t') | std::views::drop(column);
  return cells.empty() ? row : unquoted(std::string_view(cells.front()));
}

}  // namespace

std::string_view cell_named(std::string_view name, std::string_view header, std::string_view row) {
  const auto column = column_named(name, header);
  return column ? cell_of(row, *column) : "";
}

std::pair<Places, std::string_view> split_book(std::string_view text) {
  Places lines;
  std::string_view header;
  std::optional<std::size_t> column;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (says_nothing(line) || line == header) continue;
    if (lines.empty() && !column) {
      if (line.starts_with('[') || line.starts_with('{') || line.starts_with("1."))
        return {split_pgn({line.begin(), text.end()}), {}};
      column = column_named("pgn", line);
      if (column) header = line;
      if (column) continue;
    }
    lines.push_back(column ? cell_of(line, *column) : line);
  }
  return {std::move(lines), header};
}

}  // namespace drydock::match
