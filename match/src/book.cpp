#include "drydock/match/book.h"

#include <algorithm>
#include <format>

#include "book_index.h"
#include "drydock/referee/game.h"
#include "drydock/referee/text.h"
#include "pgn_tag.h"
#include "text_file.h"

namespace drydock::match {
namespace {

using referee::Game;
using referee::GameKind;

constexpr const char* kBadBook = "bad_book";
constexpr std::size_t kMaxBookBytes = 2048 * kMiB;
constexpr std::string_view kSpaces = " \t\r\n";

std::unexpected<Error> bad_opening(std::string problem) {
  return failure(kBadBook, std::move(problem),
                 "Correct or remove it, and check that the book is for this game.");
}

// One grammar serves every form: tags, or else a position, and then moves with PGN's decorations.
class OpeningReader {
 public:
  OpeningReader(GameKind kind, std::string_view text) : place(text), rest_(text), game_(kind) {}

  Result<std::optional<Opening>> read() {
    Result<> done;
    // A file may begin with a comment on itself.
    while (done && rest_.starts_with('{')) done = read_item();
    if (done) done = rest_.starts_with('[') ? read_tags() : read_position();
    while (done && !rest_.empty() && !game_.outcome().is_over()) done = read_item();
    return done.transform([&]() -> std::optional<Opening> {
      if (game_.outcome().is_over()) return {};
      return Opening{start_, game_.moves()};
    });
  }

  // Starts at what was read last.
  std::string_view place;
  Label label;

 private:
  void skip(std::size_t count) {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(kSpaces, count)));
  }

  std::string_view next_word() const {
    return rest_.substr(0, rest_.find_first_of(" \t\r\n{}();$"));
  }

  bool skip_word(std::string_view word) {
    if (next_word() != word) return false;
    skip(word.size());
    return true;
  }

  Result<> start_from(std::string_view position) {
    auto game = Game::from_position(game_.kind(), position);
    if (!game) return bad_opening(game.error().message);
    if (game->position() != Game(game_.kind()).position()) start_ = game->position();
    game_ = std::move(*game);
    return {};
  }

  Result<> read_tags() {
    while (rest_.starts_with('[')) {
      place = rest_;
      const auto tag = take_tag(rest_);
      if (!tag) return bad_opening("A tag is not [Name \"value\"]");
      if (tag->name == "ECO") label.eco = tag->value;
      if (tag->name == "Opening") label.name = tag->value;
      if (tag->name == "Variation") label.name += ": " + tag->value;
      if (auto started = tag->name == "FEN" ? start_from(tag->value) : Result<>(); !started)
        return started;
    }
    return {};
  }

  // What follows an EPD's four fields is dropped, unless it is the counters or `moves`.
  Result<> read_position() {
    skip_word("position");
    const bool is_named = skip_word("fen") || skip_word("sfen");
    if (!skip_word("startpos") && (is_named || std::ranges::count(next_word(), '/') > 2)) {
      const int least = game_.kind() == GameKind::Chess ? 4 : 3;
      std::string position;
      for (int fields = 0; fields < least || parse_count(next_word(), ~0U); ++fields) {
        position.append(next_word()).push_back(' ');
        skip(next_word().size());
      }
      if (next_word() != "moves") rest_ = {};
      if (auto started = start_from(position); !started) return started;
    }
    skip_word("moves");
    return {};
  }

  Result<> read_item() {
    place = rest_;
    const char first = rest_.front();
    if (std::string_view(";%#").contains(first)) {
      skip(rest_.find('\n'));
    } else if (first == '{') {
      if (!rest_.contains('}')) return bad_opening("A comment is not closed");
      skip(rest_.find('}') + 1);
    } else if (first == '(' || (first == ')' && variations_ > 0)) {
      variations_ += first == '(' ? 1 : -1;
      skip(1);
    } else if (first == '$') {
      skip(rest_.find_first_not_of("0123456789", 1));
    } else {
      const std::string_view word = rest_.substr(0, std::max(1UZ, next_word().size()));
      skip(word.size());
      if (auto played = variations_ == 0 ? play(word) : Result<>(); !played) return played;
    }
    if (rest_.empty() && variations_ > 0) return bad_opening("A variation is not closed");
    return {};
  }

  static bool is_decoration(std::string_view word) {
    return word == "e.p." || word == "1-0" || word == "0-1" || word == "1/2-1/2" || word == "½-½" ||
           word.find_first_not_of("*!?+-/=") == std::string_view::npos;
  }

  Result<> play(std::string_view word) {
    // A move's number may touch the move.
    const std::size_t digits = std::min(word.size(), word.find_first_not_of("0123456789"));
    if (word.substr(digits).starts_with('.'))
      word.remove_prefix(std::min(word.size(), word.find_first_not_of('.', digits)));
    if (is_decoration(word)) return {};
    std::string move(word);
    if (const auto* chess = std::get_if<referee::ChessHistory>(&game_.history()))
      if (const auto meant = parse_san(chess->positions.back(), word)) move = to_text(*meant);
    if (game_.play(move)) return {};
    return bad_opening(std::format("{} is not one legal move of {} there", referee::quote(word),
                                   name_of(game_.kind())));
  }

  std::string_view rest_;
  Game game_;
  std::optional<std::string> start_;
  int variations_ = 0;
};

}  // namespace

Result<Book> Book::open(const Path& path, GameKind game) {
  Book book(path, game);
  const auto read = read_text(path, kBadBook, [&](std::string_view piece) -> Result<> {
    if (book.text_.size() + piece.size() > kMaxBookBytes)
      return failure(kBadBook, std::format("{} is over {}", shown(path), size_text(kMaxBookBytes)),
                     "Use a part of it.");
    book.text_.append_range(piece);
    return {};
  });
  if (!read) return std::unexpected(read.error());
  const std::string_view text(book.text_);

  std::tie(book.places_, book.header_) = split_book(text);
  if (book.places_.empty())
    return failure(kBadBook, shown(path) + " has no openings", "Check the path.");
  return book;
}

Label Book::label_at(std::size_t index) const {
  const std::string_view place = places_.at(index);
  if (!header_.empty()) {
    const std::string_view text(text_);
    std::string_view rest = text.substr(text.rfind('\n', place.data() - text.data() - 1) + 1);
    const std::string_view row = take_line(rest);
    return {std::string(cell_named("eco", header_, row)),
            std::string(cell_named("name", header_, row))};
  }
  OpeningReader reader(game_, place);
  return reader.read() ? reader.label : Label();
}

Result<std::optional<Opening>> Book::at(std::size_t index) const {
  OpeningReader reader(game_, places_.at(index));
  return reader.read().transform_error([&](Error error) {
    const std::string_view before(std::string_view(text_).begin(), reader.place.begin());
    return located(path_, 1 + std::ranges::count(before, '\n'), std::move(error));
  });
}

}  // namespace drydock::match
