#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>

#include "drydock/referee/game.h"

namespace drydock::referee {

// Uniform play almost never repeats a position, so some seeds like to take their last move back,
// and some like to give check.
class RandomMover {
 public:
  explicit RandomMover(std::uint64_t seed)
      : random_(seed), retreats_(seed % 4 >= 2), checks_(seed % 4 == 3) {}

  std::string choose(const Game& game) {
    return std::visit([&](const auto& history) { return to_text(choose_from(history)); },
                      game.history());
  }

 private:
  template <typename Position, typename Move>
  Move choose_from(const History<Position, Move>& history) {
    const Position& now = history.positions.back();
    std::vector<Move> moves = legal_moves(now);
    const auto prefer = [&](auto wanted) {
      if (std::ranges::any_of(moves, wanted)) std::erase_if(moves, std::not_fn(wanted));
    };
    if (checks_ && history.moves.size() > 40) {
      prefer([&](Move move) { return in_check(after(now, move)); });
    }
    if (retreats_ && history.moves.size() > 60 && random_() % 4 != 0) {
      const Move last = history.moves[history.moves.size() - 2];
      prefer([&](Move move) { return move.from == last.to && move.to == last.from; });
    }
    return moves[random_() % moves.size()];
  }

  std::mt19937_64 random_;
  bool retreats_;
  bool checks_;
};

}  // namespace drydock::referee
