// The search of every reference engine: iterative deepening and principal variation search, with
// a hash table, null moves, late move reductions, futility pruning and quiescence.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "../protocol.h"
#include "budget.h"
#include "level.h"
#include "memory.h"
#include "move_list.h"
#include "path.h"

namespace reference {

template <typename Position, const Level& kLevel>
class Search {
 public:
  // `game` holds the game's positions, ending with the one to search.
  Search(std::vector<Visit> game, Clock::time_point deadline, std::uint64_t salt)
      : path_(std::move(game)),
        budget_(kLevel, deadline, salt),
        salt_(salt),
        noise_(path_.plies() <= kOpeningPlies ? std::max(kOpeningNoise, kLevel.noise)
                                              : kLevel.noise) {}

  std::optional<Move> best_move(const Position& root, int max_depth) {
    std::vector<Move> moves = legal_moves(root);
    if (moves.empty()) return std::nullopt;
    int score = evaluation(root);
    int finished = 0;
    for (depth_ = 1; depth_ <= std::min(max_depth, kMaxPly - 1); ++depth_) {
      score = bring_best_to_front(root, moves).value_or(score);
      if (budget_.is_spent()) break;
      finished = depth_;
      // Reductions can hide a shorter mate, or a way out of one, from a shallow search.
      if (moves.size() == 1 || (is_mate(score) && depth_ > kMate - std::abs(score))) break;
    }
    report(finished, score);
    return moves.front();
  }

 private:
  using Rules = Position::Starter;

  static constexpr Insight kInsight = kLevel.insight;
  static constexpr int kGamePlies = 256;
  static constexpr int kQuiescencePlies = 8;
  static constexpr int kOpeningPlies = 8;
  static constexpr int kOpeningNoise = 40;
  // A draw is worth this much less than an even position, since a gate needs a win.
  static constexpr int kContempt = 40;
  static constexpr int kTedium = Position::kSwing[1] / 4;
  static constexpr int kPerpetualCheck = 25'000;
  // How far one ply is taken to move the evaluation: half a pawn's swing, and a little more.
  static constexpr int kMargin = 35 + Position::kSwing[1] / 2;
  static constexpr int kKillerRank = 4 * History<Position>::kLimit;

  struct Node {
    const Position& position;
    int depth;
    int ply;
    int alpha;
    int beta;
    // The evaluation, which means nothing in check.
    int standing = -kMate;
    int best = -kMate;
    Move best_move = {};
    Move hash_move = {};
    int tried = 0;
    // The first quiet moves that failed, to be blamed if another succeeds.
    std::array<Move, 16> failures = {};
    unsigned failure_count = 0;

    bool is_scout() const { return beta - alpha == 1; }
    // Until one move avoids mate, none may be skipped.
    bool may_skip() const { return best > kMaxPly - kMate; }

    // True when the node needs no more moves.
    bool record(Move move, int score) {
      ++tried;
      best = std::max(best, score);
      if (score <= alpha) return false;
      alpha = score;
      best_move = move;
      return score >= beta;
    }
  };

  static int draw_score(int ply) { return ply % 2 == 0 ? -kContempt : kContempt; }

  std::vector<Move> legal_moves(const Position& root) {
    std::vector<Move> moves;
    const auto* entry = table.find(root.key());
    for (const Scope scope : {Scope::Noisy, Scope::Quiet}) {
      any_move(Node{root, 0, 0, -kMate, kMate}, scope, [&](RankedMove next) {
        const bool expected = entry && entry->move == next.move;
        if (root.after(next.move)) moves.insert(expected ? moves.begin() : moves.end(), next.move);
        return false;
      });
    }
    return moves;
  }

  // The best move so far is tried first, so an iteration that is cut short still does no harm.
  std::optional<int> bring_best_to_front(const Position& root, std::vector<Move>& moves) {
    Node node{root, depth_, 0, -kMate, kMate, evaluation(root)};
    for (auto move = moves.begin(); move != moves.end(); ++move) {
      const int score = score_at_root(node, *move);
      if (budget_.is_spent()) break;
      node.record(*move, score);
      if (node.best_move == *move) std::rotate(moves.begin(), move, move + 1);
    }
    return node.tried > 0 ? std::optional(node.best) : std::nullopt;
  }

  // In shogi a pawn can be dropped, traded and dropped again until the plies run out, with no
  // position ever repeating. So the side that is ahead tires of a move that it keeps playing.
  int score_at_root(Node node, Move move) {
    const Position next = *node.position.after(move);
    const int repeats = node.standing > 0 ? path_.times_played(next.key()) - 1 : 0;
    const int tedium = kTedium * std::clamp(repeats, 0, 8);
    if (!is_mate(node.alpha)) node.alpha += tedium;
    const int score = score_of(node, move, next, node.position.gain(move) == 0);
    return is_mate(score) ? score : score - tedium;
  }

  int visit(const Position& position, int depth, int ply, int alpha, int beta) {
    if (!budget_.spend()) return 0;
    const Visit here{position.key(), position.in_check()};
    if (const auto verdict = ruling(position, here, ply)) return *verdict;
    if (ply == kMaxPly - 1 || depth <= -kQuiescencePlies) return evaluation(position);

    Node node{position, depth, ply, alpha, beta};
    if (const auto* entry = table.find(here.key)) {
      if (node.is_scout() && entry->settles(depth, ply, beta)) return entry->score(ply);
      node.hash_move = entry->move;
    }
    if (!here.in_check) node.standing = evaluation(position);
    path_.push(here);
    const int score = depth > 0 ? expand(node) : quiesce(node);
    path_.pop();
    return score;
  }

  // The first repetition is scored as the last would be, which keeps the engine well clear of it.
  std::optional<int> ruling(const Position& position, Visit here, int ply) {
    const Repetition repetition = path_.repetition(here);
    if (Rules::kPerpetualCheckLoses) {
      if (repetition == Repetition::ByTheirChecks) return kPerpetualCheck;
      if (repetition == Repetition::ByOurChecks) return -kPerpetualCheck;
    }
    // A mate on the last move stands, so a check is looked into.
    const bool over = path_.plies() > kGamePlies ||
                      (!here.in_check && (path_.plies() == kGamePlies || position.is_drawn()));
    if (over || repetition != Repetition::None) return draw_score(ply);
    return std::nullopt;
  }

  int expand(Node& node) {
    if (const auto score = early_cutoff(node)) return *score;
    if (node.depth >= 4 && node.hash_move == Move{}) --node.depth;
    const bool cut = try_moves(node);
    if (budget_.is_spent()) return 0;
    if (node.tried == 0) {
      const bool lost = node.position.in_check() || Rules::kNoMoveLoses;
      return lost ? node.ply - kMate : draw_score(node.ply);
    }
    const bool raised = node.best_move != Move{};
    const Bound otherwise = raised ? Bound::Exact : Bound::Upper;
    table.store(node.position.key(), raised ? node.best_move : node.hash_move, node.best,
                cut ? Bound::Lower : otherwise, node.depth, node.ply);
    return node.best;
  }

  // A side that is far ahead, or still ahead after passing, needs no move searched.
  std::optional<int> early_cutoff(const Node& node) {
    if (!node.is_scout() || node.standing < node.beta || is_mate(node.beta)) return std::nullopt;
    if (node.depth <= 4 && node.standing - kMargin * node.depth >= node.beta) return node.standing;
    if (node.depth < 2 || !node.position.may_pass() || passed_at_ == node.ply - 1) {
      return std::nullopt;
    }
    const int outer_pass = std::exchange(passed_at_, node.ply);
    const int score = -visit(node.position.after_passing(), std::max(0, node.depth * 3 / 4 - 3),
                             node.ply + 1, -node.beta, -node.alpha);
    passed_at_ = outer_pass;
    return score >= node.beta ? std::optional(node.beta) : std::nullopt;
  }

  // The hash move, safe captures, quiet moves, and last the captures that lose material.
  bool try_moves(Node& node) {
    const Position& position = node.position;
    if (node.hash_move != Move{} && try_move(node, node.hash_move, false)) return true;
    bool put_off = false;
    const auto try_captures = [&](bool safe) {
      return any_move(node, Scope::Noisy, [&](RankedMove next) {
        if (next.move == node.hash_move) return false;
        if (position.is_safe(next.move) == safe) return try_move(node, next.move, !safe);
        put_off = true;
        return false;
      });
    };
    if (try_captures(true) || try_quiet_moves(node)) return true;
    return put_off && (node.depth > 1 || !node.may_skip()) && try_captures(false);
  }

  // Once quiet moves are futile, only the checks among them are tried.
  bool try_quiet_moves(Node& node) {
    bool cut = false;
    const auto attempt = [&](RankedMove next) {
      if (next.move == node.hash_move) return false;
      if (node.depth <= 3 && node.may_skip() && !node.position.is_safe(next.move)) return false;
      cut = try_move(node, next.move, next.rank < kKillerRank);
      return cut;
    };
    if (!is_futile(node)) {
      any_move(node, Scope::Quiet,
               [&](RankedMove next) { return attempt(next) || is_futile(node); });
    }
    return cut || (is_futile(node) && any_move(node, Scope::Checks, attempt));
  }

  // Near the leaves, a quiet move that comes late or from far behind is unlikely to matter.
  static bool is_futile(const Node& node) {
    if (!node.may_skip() || node.depth > 5 || node.position.in_check()) return false;
    return node.tried > 5 + 2 * node.depth * node.depth ||
           node.standing + kMargin * (node.depth + 1) <= node.alpha;
  }

  // True when the node needs no more moves.
  bool try_move(Node& node, Move move, bool may_reduce) {
    const auto next = node.position.after(move);
    if (!next) return false;
    const int score = score_of(node, move, *next, may_reduce);
    if (budget_.is_spent()) return true;
    const bool cut = node.record(move, score);
    if (node.position.kind_on(move.to)) return cut;
    if (cut) {
      learn_from(node, move);
    } else if (node.failure_count < node.failures.size()) {
      node.failures[node.failure_count++] = move;
    }
    return cut;
  }

  // After the first move, a cheap search has to show that a move deserves a full one.
  int score_of(const Node& node, Move move, const Position& next, bool may_reduce) {
    const bool extends = next.in_check() && node.ply < depth_ && node.position.is_safe(move);
    const int depth = node.depth - (extends ? 0 : 1);
    const auto search = [&](int plies, int beta) {
      return -visit(next, plies, node.ply + 1, -beta, -node.alpha);
    };
    if (node.tried == 0) return search(depth, node.beta);
    const int reduced = may_reduce && !extends ? depth - reduction(node, move) : depth;
    int score = search(reduced, node.alpha + 1);
    if (score > node.alpha && reduced < depth) score = search(depth, node.alpha + 1);
    return score > node.alpha && score < node.beta ? search(depth, node.beta) : score;
  }

  static int reduction(const Node& node, Move move) {
    if (node.depth < 3 || node.tried < 2 || node.position.in_check()) return 0;
    const auto bits = [](int number) { return std::bit_width(static_cast<unsigned>(number)); };
    const int plies = (bits(node.depth) * bits(node.tried) + (node.is_scout() ? 3 : 0)) / 6 -
                      history.of(node.position, move) / 4096;
    return std::clamp(plies, 0, node.depth - 2);
  }

  void learn_from(const Node& node, Move refutation) {
    auto& [newer, older] = killers_[node.ply];
    if (newer != refutation) older = std::exchange(newer, refutation);
    const int amount = std::min(32 * node.depth * node.depth, 2048);
    history.credit(node.position, refutation, amount);
    for (unsigned index = 0; index < node.failure_count; ++index) {
      history.credit(node.position, node.failures[index], -amount);
    }
  }

  // With no depth left, a side that is not in check may stop here or capture something.
  int quiesce(Node& node) {
    const Position& position = node.position;
    node.best = position.in_check() ? node.ply - kMate : node.standing;
    if (node.best >= node.beta) return node.best;
    node.alpha = std::max(node.alpha, node.best);
    const auto follow = [&](Move move) {
      if (node.may_skip() && !position.is_safe(move)) return false;
      const auto next = position.after(move);
      return next && node.record(move, -visit(*next, node.depth - 1, node.ply + 1, -node.beta,
                                              -node.alpha));
    };
    const auto capture = [&](RankedMove next) {
      const int hope = node.standing + position.gain(next.move) + 2 * kMargin;
      return (position.in_check() || hope > node.alpha) && follow(next.move);
    };
    if (any_move(node, Scope::Noisy, capture)) return node.best;
    if (!node.may_skip()) {
      any_move(node, Scope::Quiet,
               [&](RankedMove next) { return follow(next.move) || node.may_skip(); });
    } else if (kLevel.quiescent_checks && node.depth == 0 && !position.in_check()) {
      any_move(node, Scope::Checks, [&](RankedMove next) { return follow(next.move); });
    }
    return node.best;
  }

  // Offers the moves of a scope to `test`, the most promising first, until it accepts one.
  bool any_move(const Node& node, Scope scope, auto&& test) {
    MoveList list(stack_);
    if (scope == Scope::Noisy) {
      list_captures(list, node.position);
    } else {
      list_quiet_moves(list, node, scope);
    }
    return list.any_of(test);
  }

  // The greatest gain first, made by the least valuable piece.
  static void list_captures(MoveList& list, const Position& position) {
    position.for_each_move(Scope::Noisy, [&](Move move) {
      list.add(move, 128 * position.gain(move) - Position::kSwing[position.kind_on(move.from)]);
    });
  }

  void list_quiet_moves(MoveList& list, const Node& node, Scope scope) const {
    const Position& position = node.position;
    const Move newer = killers_[node.ply].first;
    const Move older = killers_[node.ply].second;
    position.for_each_move(scope, [&](Move move) {
      const bool promotes = move.becomes && move.from != Position::kHand;
      int rank = history.of(position, move) + (promotes ? 1024 : 0);
      if (move == older) rank = kKillerRank;
      if (move == newer) rank = kKillerRank + 1;
      list.add(move, rank);
    });
  }

  // The noise makes each seed play a different game.
  int evaluation(const Position& position) const {
    const auto random = static_cast<int>(((position.key() ^ salt_) * key_of(0)) >> 56);
    return evaluate<kInsight>(position) + (random - 128) * noise_ / 256;
  }

  void report(int depth, int score) const {
    starter::say("info depth " + std::to_string(depth) + " nodes " +
                 std::to_string(budget_.nodes()) + " score " + verdict(score));
  }

  static std::string verdict(int score) {
    if (!is_mate(score)) return "cp " + std::to_string(score);
    const int plies = kMate - std::abs(score);
    const int distance = Rules::kCountsMateInPlies ? plies : (plies + 1) / 2;
    return "mate " + std::to_string(score > 0 ? distance : -distance);
  }

  // A search lasts for one move, and these for the game.
  static inline HashTable<kLevel.table_bits> table;
  static inline History<Position> history;

  Path path_;
  Budget budget_;
  std::uint64_t salt_;
  int noise_;
  MoveList::Stack stack_;
  std::array<std::pair<Move, Move>, kMaxPly> killers_{};
  // Of the present iteration.
  int depth_ = 0;
  // The ply of the latest pass in the line being searched.
  int passed_at_ = -1;
};

// Speaks the protocol until the input ends.
template <typename Position, const Level& kLevel>
void run() {
  starter::Engine<Position, Search<Position, kLevel>, kPercentOfTimeAllowed>().run(kLevel.name);
}

}  // namespace reference
