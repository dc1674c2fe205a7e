// A game between a and b adds w to the information on their difference, whose variance is v. Each
// player m's variance then falls by w (C[m][a] - C[m][b])^2 / (1 + w v), where C is the covariance.
// The gain of the game is what that takes off all the margins that are still too wide.

#include "drydock/referee/pairing.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

namespace drydock::referee {
namespace {

using Eigen::Index;

// The gain under which a game is not worth playing, as a share of the wider of its players'
// margins. An even game at the usual target gains five times this.
constexpr double kLeastGain = 0.001;
// The margin of a player that only wins, or only loses, narrows far less than the formula has it.
constexpr double kOneSidedDiscount = 0.2;
// What is assumed of a player that is not connected to the anchor.
constexpr double kUnknownDeviation = 400;
// The work grows with the cube of this.
constexpr std::size_t kMostCandidates = 256;

struct Entry : Candidate {
  // Empty outside the anchor's group.
  std::optional<Rating> rating;

  double error95() const { return rating ? rating->error95 : kDeviationsIn95 * kUnknownDeviation; }
};

std::vector<Entry> shortlist(const Ratings& ratings, std::span<const Candidate> candidates) {
  std::vector<Entry> entries;
  for (const Candidate& candidate : candidates) {
    const auto rating = ratings.of(candidate.player);
    entries.push_back({candidate, rating && rating->group == 0 ? rating : std::nullopt});
  }
  std::ranges::stable_sort(entries, std::greater(), [](const Entry& entry) {
    return std::pair(entry.is_fixture, entry.error95());
  });
  entries.resize(std::min(entries.size(), kMostCandidates));
  return entries;
}

class Forecast {
 public:
  Forecast(const Ratings& ratings, const std::vector<Entry>& entries)
      : entries_(entries),
        covariance_(Eigen::MatrixXd::Zero(std::ssize(entries), std::ssize(entries))) {
    for (const auto& [a, one] : std::views::enumerate(entries)) {
      covariance_(a, a) = kUnknownDeviation * kUnknownDeviation;
      for (const auto& [b, other] : std::views::enumerate(entries))
        if (one.rating && other.rating)
          covariance_(a, b) = ratings.covariance(one.player, other.player);
    }
  }

  void assume_played(Pair pair) {
    const auto [a, b] = std::pair(index_of(pair.first), index_of(pair.second));
    if (std::max(a, b) == covariance_.rows()) return;
    const Eigen::VectorXd change = covariance_.col(a) - covariance_.col(b);
    covariance_ -= share(a, b) * change * change.transpose();
  }

  // A margin falls by 1.96 / (2 deviations) for each unit of variance.
  void weigh(double target_error95) {
    Eigen::VectorXd weights(covariance_.rows());
    for (const auto& [m, entry] : std::views::enumerate(entries_)) {
      const double deviation = std::sqrt(covariance_(m, m));
      const bool lacks_games = entry.rating && entry.rating->need == Need::Games;
      const bool matters =
          !entry.is_fixture && (lacks_games || kDeviationsIn95 * deviation > target_error95);
      weights[m] = matters ? kDeviationsIn95 / (2 * deviation) : 0;
      if (entry.rating && (entry.rating->need == Need::Win || entry.rating->need == Need::Loss))
        weights[m] *= kOneSidedDiscount;
    }
    weighed_ = covariance_ * weights.asDiagonal() * covariance_;
  }

  double gain(Index a, Index b) const { return share(a, b) * spread(weighed_, a, b); }

 private:
  static double spread(const Eigen::MatrixXd& matrix, Index a, Index b) {
    return matrix(a, a) + matrix(b, b) - 2 * matrix(a, b);
  }

  Index index_of(PlayerIndex player) const {
    return std::ranges::find(entries_, player, &Entry::player) - entries_.begin();
  }

  double share(Index a, Index b) const {
    const auto& one = entries_[a].rating;
    const auto& other = entries_[b].rating;
    const double information = information_of_game(one && other ? one->rate - other->rate : 0);
    return information / (1 + information * spread(covariance_, a, b));
  }

  const std::vector<Entry>& entries_;
  Eigen::MatrixXd covariance_;
  Eigen::MatrixXd weighed_;
};

}  // namespace

std::optional<Choice> choose_pair(const Ratings& ratings, std::span<const Candidate> candidates,
                                  std::span<const Pair> pending, const PairingRules& rules) {
  const std::vector<Entry> entries = shortlist(ratings, candidates);
  Forecast forecast(ratings, entries);
  for (const Pair& pair : pending) forecast.assume_played(pair);
  forecast.weigh(rules.target_error95);

  std::optional<Choice> best;
  for (const auto& [a, one] : std::views::enumerate(entries))
    for (const auto& [b, other] : std::views::enumerate(entries) | std::views::take(a)) {
      if ((one.is_fixture && other.is_fixture) || (!one.rating && !other.rating)) continue;
      const double gain = forecast.gain(a, b);
      const double worth = gain / std::max(one.penalty, other.penalty);
      if (gain < kLeastGain * std::max(one.error95(), other.error95()) ||
          (best && worth <= best->worth) || !rules.may_meet({one.player, other.player}))
        continue;
      best = {{one.player, other.player}, worth};
    }
  return best;
}

}  // namespace drydock::referee
