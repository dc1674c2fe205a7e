#include "drydock/match/openings.h"

#include <numeric>

#include "drydock/referee/game.h"

namespace drydock::match {
namespace {

constexpr std::size_t kMadeUpPlies = 4;
// About a third of a second.
constexpr std::size_t kPliesToCheckFirst = 150'000;

}  // namespace

Result<Openings> Openings::from_book(const Path& path, referee::GameKind game, std::uint64_t seed) {
  auto book = Book::open(path, game);
  if (!book) return std::unexpected(book.error());
  Openings openings(game, seed);
  openings.order_.resize(book->size());
  std::ranges::iota(openings.order_, 0);
  openings.book_ = std::move(*book);
  for (std::size_t index = 0, plies = 0;
       index < openings.order_.size() && plies < kPliesToCheckFirst; ++index) {
    const auto opening = openings.read(index);
    if (!opening) return std::unexpected(opening.error());
    plies += *opening ? (*opening)->moves.size() + kMadeUpPlies : kMaxPlies;
  }
  return openings;
}

Result<std::optional<Opening>> Openings::read(std::size_t index) {
  auto opening = book_->at(index);
  if (opening && !*opening) skipped_.insert(index);
  return opening;
}

Result<Opening> Openings::next() {
  if (!book_) return make_up();
  while (skipped_.size() < order_.size()) {
    // Fisher and Yates's shuffle, one step for each opening that is used.
    const std::size_t place = drawn_ % order_.size();
    if (drawn_++ < order_.size())
      std::swap(order_[place], order_[place + random_() % (order_.size() - place)]);
    auto opening = read(order_[place]);
    if (!opening) return std::unexpected(opening.error());
    if (*opening) return std::move(**opening);
  }
  return failure("bad_book", "Every opening of " + shown(book_->path()) + " ends the game already",
                 "Use a book of shorter lines.");
}

Opening Openings::make_up() {
  for (referee::Game game(game_);;) {
    const std::vector<std::string> moves = game.legal_moves();
    game.play(moves[random_() % moves.size()]);
    if (game.outcome().is_over()) game = referee::Game(game_);
    if (game.moves().size() >= kMadeUpPlies &&
        positions_.insert(std::hash<std::string>()(game.position())).second)
      return {{}, game.moves()};
  }
}

}  // namespace drydock::match
