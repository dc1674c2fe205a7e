// The openings of a match, one after another. Only the seed and the book decide them.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <unordered_set>

#include "drydock/match/book.h"

namespace drydock::match {

class Openings {
 public:
  // Short ones of random moves, each to a position of its own.
  Openings(referee::GameKind game, std::uint64_t seed) : game_(game), random_(seed) {}
  // A book's, shuffled, and then again from the first. It reads as much of the book as it can in a
  // moment, so that a bad line shows before any game is played.
  static Result<Openings> from_book(const Path& path, referee::GameKind game, std::uint64_t seed);

  Result<Opening> next();
  // The lines read so far that end the game already.
  std::size_t skipped() const { return skipped_.size(); }

 private:
  Opening make_up();
  Result<std::optional<Opening>> read(std::size_t index);

  referee::GameKind game_;
  // Its numbers are the same in every standard library, as those of the distributions are not.
  std::mt19937_64 random_;
  std::unordered_set<std::size_t> positions_;
  std::optional<Book> book_;
  std::vector<std::uint32_t> order_;
  std::size_t drawn_ = 0;
  std::unordered_set<std::size_t> skipped_;
};

}  // namespace drydock::match
