// A file of openings: PGN, EPD or FEN lines, Lichess's TSV, SFEN lines, or lines of moves.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drydock/referee/terms.h"
#include "drydock/system/file.h"

namespace drydock::match {

struct Opening {
  // A FEN or an SFEN, unless it is the standard start.
  std::optional<std::string> start;
  // As the referee spells them.
  std::vector<std::string> moves;

  auto operator<=>(const Opening&) const = default;
};

// What a book calls an opening. Either may be empty.
struct Label {
  std::string eco;
  std::string name;

  auto operator<=>(const Label&) const = default;
};

class Book {
 public:
  // Only finds where each opening is, so that a large book opens at once. Errors are `bad_book`.
  static Result<Book> open(const Path& path, referee::GameKind game);

  std::size_t size() const { return places_.size(); }
  // Empty for one that ends the game already. An error names the file and the line.
  Result<std::optional<Opening>> at(std::size_t index) const;
  Label label_at(std::size_t index) const;
  const Path& path() const { return path_; }

 private:
  Book(Path path, referee::GameKind game) : path_(std::move(path)), game_(game) {}

  Path path_;
  referee::GameKind game_;
  // A vector keeps its bytes in place when it is moved.
  std::vector<char> text_;
  std::vector<std::string_view> places_;
  // Only a table has one.
  std::string_view header_;
};

}  // namespace drydock::match
