// The starters' search: iterative deepening, alpha-beta and quiescence, for any `Position` with
//
//   moves()      the moves to try, some of which may be illegal
//   after(move)  the next position, or nothing when the move is illegal
//   gain(move)   how much the move seems to win: above 0 for captures and promotions
//   evaluate()   centipawns for the side to move
//   in_check(), key(), kNoMoveLoses, kPerpetualCheckLoses and kCountsMateInPlies
//
// Good next steps are a transposition table, null-move pruning and late move reductions.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace starter {

// In the arena this clock counts instructions, so it reads the same on every machine.
using Clock = std::chrono::steady_clock;
inline constexpr Clock::time_point kNoDeadline = Clock::time_point::max();
inline constexpr int kMaxPly = 32;

// Streams and std::print would add more code than the whole engine has, and code pays docking fees.
inline void say(const std::string& line) { std::puts(line.c_str()); }

// Unlike `std::hash`, this is the same in a native build, which so searches the same tree.
template <typename T>
std::uint64_t hash_of(const T& value) {
  static_assert(std::has_unique_object_representations_v<T>);
  std::array<std::uint64_t, (sizeof value + 7) / 8> words{};
  std::memcpy(words.data(), &value, sizeof value);
  std::uint64_t hash = 0;
  for (const std::uint64_t word : words) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  return hash;
}

// A position that has been passed through, in the game or in the search.
struct Visit {
  std::uint64_t key;
  bool in_check;
};

template <typename Position>
class Search {
 public:
  using Move = Position::Move;

  // `path` holds the game's positions, ending with the one to search.
  Search(std::vector<Visit> path, Clock::time_point deadline, std::uint64_t salt)
      : path_(std::move(path)), deadline_(deadline), salt_(salt) {}

  std::optional<Move> best_move(const Position& root, int max_depth = kMaxPly) {
    std::vector<Move> moves = ordered_moves(root, 0, false);
    std::erase_if(moves, [&](Move move) { return !root.after(move); });
    if (moves.empty()) return std::nullopt;

    for (int depth = 1; depth <= std::min(max_depth, kMaxPly - 1); ++depth) {
      const int score = bring_best_to_front(root, moves, depth);
      if (out_of_time_) break;
      report(depth, score);
      if (is_mate(score) || moves.size() == 1) break;
    }
    return moves.front();
  }

 private:
  static constexpr int kMate = 1'000'000;
  static constexpr int kQuiescencePlies = 6;
  // A draw is worth this much less than an even position, so that games are fought out.
  static constexpr int kContempt = 60;

  static bool is_mate(int score) { return std::abs(score) >= kMate - kMaxPly; }
  static int draw_score(int ply) { return ply % 2 == 0 ? -kContempt : kContempt; }

  // The best move so far is tried first, so an iteration that is cut short still does no harm.
  int bring_best_to_front(const Position& root, std::vector<Move>& moves, int depth) {
    int best = -kMate;
    for (auto move = moves.begin(); move != moves.end(); ++move) {
      const int score = -visit(*root.after(*move), depth - 1, 1, -kMate, -best);
      if (out_of_time_) break;
      if (score <= best) continue;
      best = score;
      std::rotate(moves.begin(), move, move + 1);
    }
    return best;
  }

  int visit(const Position& position, int depth, int ply, int alpha, int beta) {
    // Reading the clock costs over 512 instructions.
    if (++nodes_ % 64 == 0 && deadline_ != kNoDeadline && Clock::now() >= deadline_)
      out_of_time_ = true;
    if (out_of_time_) return 0;

    const Visit here{position.key(), position.in_check()};
    if (std::ranges::contains(path_, here.key, &Visit::key)) return repetition_score(here, ply);
    if (ply == kMaxPly || depth <= -kQuiescencePlies) return evaluate(position, here);
    // A check is looked into one ply deeper.
    if (here.in_check && depth >= 0) ++depth;
    // With no depth left, a side that is not in check may stop here or capture something.
    const bool quiescent = depth <= 0 && !here.in_check;
    if (quiescent) alpha = std::max(alpha, evaluate(position, here));
    if (alpha >= beta) return alpha;

    path_.push_back(here);
    const auto best = try_moves(position, quiescent, depth, ply, alpha, beta);
    path_.pop_back();
    if (best || quiescent) return best.value_or(alpha);
    return here.in_check || Position::kNoMoveLoses ? ply - kMate : draw_score(ply);
  }

  // Empty when none of the moves was legal.
  std::optional<int> try_moves(const Position& position, bool gains_only, int depth, int ply,
                               int alpha, int beta) {
    std::optional<int> best;
    for (const Move move : ordered_moves(position, ply, gains_only)) {
      const auto next = position.after(move);
      if (!next) continue;
      best = alpha = std::max(alpha, -visit(*next, depth - 1, ply + 1, -beta, -alpha));
      if (alpha < beta && !out_of_time_) continue;
      if (position.gain(move) == 0) killers_[ply] = move;
      break;
    }
    return best;
  }

  // The greatest gains come first, then the quiet move that last refuted a line at this ply.
  std::vector<Move> ordered_moves(const Position& position, int ply, bool gains_only) const {
    std::vector<Move> moves = position.moves();
    const auto gain = [&](Move move) { return position.gain(move); };
    // An insertion sort, as `std::sort` breaks ties differently in each standard library.
    auto quiet = moves.begin();
    for (Move& move : moves) {
      if (gain(move) == 0) continue;
      const auto place =
          std::ranges::upper_bound(moves.begin(), quiet, gain(move), std::greater{}, gain);
      std::swap(move, *quiet);
      std::rotate(place, quiet, quiet + 1);
      ++quiet;
    }
    if (gains_only) {
      moves.erase(quiet, moves.end());
    } else if (const auto killer = std::find(quiet, moves.end(), killers_[ply]);
               killer != moves.end()) {
      std::iter_swap(quiet, killer);
    }
    return moves;
  }

  // The first repetition is scored as the last would be, which keeps the engine well clear of it.
  int repetition_score(Visit here, int ply) const {
    if (Position::kPerpetualCheckLoses) {
      if (here.in_check) return kMate / 2;
      if (path_.back().in_check) return -kMate / 2;
    }
    return draw_score(ply);
  }

  // A few centipawns of noise make each seed play a different game.
  int evaluate(const Position& position, Visit here) const {
    return position.evaluate() + static_cast<int>(hash_of(here.key ^ salt_) % 8);
  }

  void report(int depth, int score) const {
    const int plies = kMate - std::abs(score);
    const int distance = Position::kCountsMateInPlies ? plies : (plies + 1) / 2;
    const std::string verdict = is_mate(score)
                                    ? "mate " + std::to_string(score > 0 ? distance : -distance)
                                    : "cp " + std::to_string(score);
    say("info depth " + std::to_string(depth) + " score " + verdict + " nodes " +
        std::to_string(nodes_));
  }

  std::vector<Visit> path_;
  Clock::time_point deadline_;
  std::uint64_t salt_;
  std::array<Move, kMaxPly> killers_{};
  long long nodes_ = 0;
  bool out_of_time_ = false;
};

}  // namespace starter
