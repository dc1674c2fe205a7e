#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <random>
#include <string>

#include "drydock/referee/game.h"

namespace drydock::referee {

// Uniform play seldom reaches the rarer endings, so three seeds in four take up habits after a
// while: giving check, taking the last move back, or leaving pawns and captures alone.
class RandomMover {
 public:
  explicit RandomMover(std::uint64_t seed)
      : random_(seed),
        habit_(static_cast<Habit>(seed % 4)),
        first_habitual_ply_(2 + random_() % 50) {}

  std::string choose(const Game& game) {
    return std::visit([&](const auto& history) { return to_text(this->choose_from(history)); },
                      game.history());
  }

 private:
  enum class Habit : std::uint8_t { None, Drifts, Retreats, ChecksAndRetreats };

  // Chess drifts to fifty moves, and shogi, which has no such rule, to mate.
  static bool drifts_to(const chess::Position& next) { return next.quiet_plies > 0; }
  static bool drifts_to(const shogi::Position& next) { return in_check(next); }

  template <typename Position, typename Move>
  Move choose_from(const History<Position, Move>& history) {
    const Position& now = history.positions.back();
    std::vector<Move> moves = legal_moves(now);
    const auto prefer = [&](auto wanted) {
      if (std::ranges::any_of(moves, wanted)) std::erase_if(moves, std::not_fn(wanted));
    };
    const Habit habit = history.moves.size() < first_habitual_ply_ ? Habit::None : habit_;
    if (habit == Habit::Drifts) prefer([&](Move move) { return drifts_to(after(now, move)); });
    if (habit == Habit::ChecksAndRetreats) {
      prefer([&](Move move) { return in_check(after(now, move)); });
    }
    if (habit >= Habit::Retreats && random_() % 8 != 0) {
      const Move last = history.moves[history.moves.size() - 2];
      prefer([&](Move move) { return move.from == last.to && move.to == last.from; });
    }
    return moves[random_() % moves.size()];
  }

  std::mt19937_64 random_;
  Habit habit_;
  std::size_t first_habitual_ply_;
};

}  // namespace drydock::referee
