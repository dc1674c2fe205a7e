// What a search learns, and keeps from one move of a game to the next.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "board.h"

namespace reference {

constexpr int kMaxPly = 40;
constexpr int kMate = 30'000;

constexpr bool is_mate(int score) { return std::max(score, -score) >= kMate - kMaxPly; }

enum class Bound : std::uint8_t { Upper, Lower, Exact };

template <int kBits>
class HashTable {
 public:
  struct Entry {
    // Kept whole, because the move is played without being checked against the position.
    std::uint64_t key;
    std::int16_t stored_score;
    Move move;
    std::int8_t depth;
    Bound bound;

    int score(int ply) const { return shift_mate(stored_score, -ply); }

    bool settles(int needed_depth, int ply, int beta) const {
      const Bound useful = score(ply) >= beta ? Bound::Lower : Bound::Upper;
      return depth >= needed_depth && (bound == Bound::Exact || bound == useful);
    }
  };

  const Entry* find(std::uint64_t key) const {
    const Entry& entry = entries_[key >> (64 - kBits)];
    return entry.key == key ? &entry : nullptr;
  }

  void store(std::uint64_t key, Move move, int score, Bound bound, int depth, int ply) {
    Entry& entry = entries_[key >> (64 - kBits)];
    // A much deeper entry stays, but is worn down so that it cannot stay for good.
    if (entry.key != key && entry.depth > depth + 3) {
      --entry.depth;
      return;
    }
    entry = {key, static_cast<std::int16_t>(shift_mate(score, ply)), move,
             static_cast<std::int8_t>(depth), bound};
  }

 private:
  // The table counts a mate from its own position, and the search from the root.
  static int shift_mate(int score, int plies) {
    if (!is_mate(score)) return score;
    return score > 0 ? score + plies : score - plies;
  }

  std::array<Entry, 1U << kBits> entries_{};
};

// How well each quiet move has done lately, by its piece and where it goes.
template <typename Position>
class History {
 public:
  static constexpr int kLimit = 8192;

  int of(const Position& position, Move move) const { return scores_[index(position, move)]; }

  // Moves a score toward one of its limits, more slowly the nearer it is.
  void credit(const Position& position, Move move, int amount) {
    std::int16_t& score = scores_[index(position, move)];
    score = static_cast<std::int16_t>(score + amount - score * std::abs(amount) / kLimit);
  }

 private:
  static int index(const Position& position, Move move) {
    const int mover = position.side() + (move.from == Position::kHand ? 2 : 0);
    return (4 * position.arriving(move) + mover) * Position::Squares::kSquares + move.to;
  }

  std::array<std::int16_t, 4 * Position::kKinds * Position::Squares::kSquares> scores_{};
};

}  // namespace reference
