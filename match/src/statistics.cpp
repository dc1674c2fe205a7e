// The test is Michel Van den Bergh's generalised SPRT. Each hypothesis stands for the most likely
// distribution of scores that has its Elo, and the two distributions are compared.

#include "drydock/match/statistics.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <valarray>

namespace drydock::match {
namespace {

using Values = std::valarray<double>;

constexpr double kOneTail = 0.025;
constexpr double kNormalQuantile = 1.959963984540054;
constexpr double kNormalisedScale = 800 / std::numbers::ln10;
// A score that has not come up must not be impossible.
constexpr double kEmptyBin = 0.001;

Values scores_of(std::size_t bins) {
  Values scores(bins);
  std::ranges::iota(scores, 0);
  return scores / static_cast<double>(bins - 1);
}

Values values_of(Counts counts, double least) {
  Values values(counts.size());
  std::ranges::transform(counts, begin(values),
                         [&](auto count) { return std::max(least, static_cast<double>(count)); });
  return values;
}

struct Moments {
  explicit Moments(const Values& chances) {
    const Values scores = scores_of(chances.size());
    mean = (chances * scores).sum();
    deviation = std::sqrt((chances * (scores - mean) * (scores - mean)).sum());
  }

  double mean;
  double deviation;
};

// The mean of two games varies less than one game does.
double deviations_per_game(std::size_t bins) {
  return std::sqrt(static_cast<double>(bins - 1) / 2);
}

double elo_of(double score) { return 400 * std::log10(score / (1 - score)); }

// The distribution nearest to `seen` under which `excess` has a mean of 0. It is
// seen / (1 + t * excess), and the mean falls as t grows.
Values nearest_balanced(const Values& seen, const Values& excess) {
  double low = -1 / excess.max();
  double high = -1 / excess.min();
  for (int halvings = 0; halvings < 60; ++halvings) {
    const double middle = std::midpoint(low, high);
    ((seen * excess / (1.0 + middle * excess)).sum() > 0 ? low : high) = middle;
  }
  return seen / (1.0 + std::midpoint(low, high) * excess);
}

Values with_logistic_elo(const Values& seen, double elo) {
  return nearest_balanced(seen, scores_of(seen.size()) - 1 / (1 + std::pow(10, -elo / 400)));
}

// The condition involves the deviation, so it is made linear and solved again until it settles.
Values with_normalised_elo(const Values& seen, double elo) {
  const double wanted = elo / kNormalisedScale * deviations_per_game(seen.size());
  const Values scores = scores_of(seen.size());
  Values chances(1 / static_cast<double>(seen.size()), seen.size());
  for (int round = 0; round < 10; ++round) {
    const Moments now(chances);
    const Values standard = (scores - now.mean) / now.deviation;
    chances = nearest_balanced(
        seen, scores - 0.5 - wanted * now.deviation * (1.0 + standard * standard) / 2.0);
  }
  return chances;
}

}  // namespace

Estimate estimate_of(Counts counts) {
  const Values times = values_of(counts, 0);
  const Moments moments(times / times.sum());
  // Scores that are all the same tell nothing of their spread.
  const double error = moments.deviation == 0 ? NAN : moments.deviation / std::sqrt(times.sum());
  const double margin = kNormalQuantile * error;
  const double scale = kNormalisedScale / deviations_per_game(counts.size());
  return {elo_of(moments.mean), (elo_of(moments.mean + margin) - elo_of(moments.mean - margin)) / 2,
          scale * (moments.mean - 0.5) / moments.deviation,
          scale * kNormalQuantile / std::sqrt(times.sum()),
          std::erfc((0.5 - moments.mean) / (std::numbers::sqrt2 * error)) / 2};
}

Gap gap_of(Counts counts) {
  const Values times = values_of(counts, 0);
  const Moments moments(times / times.sum());
  const double score = moments.mean;
  const double margin = kNormalQuantile * moments.deviation / std::sqrt(times.sum());
  if (margin != 0)
    return {score, elo_of(score), elo_of(std::max(0.0, score - margin)),
            elo_of(std::min(1.0, score + margin))};
  // One result every time would give a normal interval of no width. That result's chance is at
  // least this, or so long a run would be too rare; the other games could go either way.
  const double chance = std::pow(kOneTail, 1 / times.sum());
  return {score, elo_of(score), elo_of(chance * score), elo_of(1 - chance * (1 - score))};
}

double Sprt::llr(Counts counts) const {
  const Values times = values_of(counts, kEmptyBin);
  const Values seen = times / times.sum();
  const auto fitted = model == Model::Normalised ? with_normalised_elo : with_logistic_elo;
  return (times * std::log(fitted(seen, elo1) / fitted(seen, elo0))).sum();
}

}  // namespace drydock::match
