// Named chess openings in one fixed order, which a counter walks through and then lengthens.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "drydock/match/book.h"
#include "drydock/referee/game.h"

namespace drydock::match {

struct DrawnOpening {
  std::uint64_t counter = 0;
  Label label;
  // How many of the game's moves are random ones after the named line.
  std::size_t added_plies = 0;
  referee::Game game;
};

// A FEN without its two counters: the same wherever a position is reached from.
std::string position_key(const referee::Game& game);

class OpeningList {
 public:
  static constexpr std::uint64_t kSeed = 20260924;

  // One entry for each final position. Neither the order of the books nor that of their lines
  // matters. Errors are `bad_book`.
  static Result<OpeningList> read(std::span<const Path> books);

  std::size_t size() const { return entries_.size(); }
  // The entries in order, as JSON.
  std::string text() const;

  // The first opening from `counter` on that is shorter than `most_plies`, does not end the game,
  // and passes `is_new`. Empty once the added plies alone are too many.
  std::optional<DrawnOpening> draw(std::uint64_t counter, std::size_t most_plies,
                                   const std::function<bool(const referee::Game&)>& is_new) const;

 private:
  struct Entry {
    std::vector<std::string> moves;
    Label label;
  };

  std::vector<Entry> entries_;
};

}  // namespace drydock::match
