// Elo and the sequential test, by fastchess's conventions.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>

namespace drydock::match {

// How often each score came up, from the lowest: three for games, or five for pairs of games.
using Counts = std::span<const std::uint64_t>;

// A figure that the counts cannot give, as after only wins, is not finite.
struct Estimate {
  double elo;
  double error95;
  double normalised_elo;
  double normalised_error95;
  // The likelihood of superiority, from 0 to 1.
  double los;
};

Estimate estimate_of(Counts counts);

// The score, and the gap in Elo with the ends of its 95% interval, which may be infinite.
struct Gap {
  double score;
  double elo;
  double low;
  double high;
};

Gap gap_of(Counts counts);

struct Sprt {
  enum class Model : std::uint8_t { Normalised, Logistic };

  double elo0 = 0;
  double elo1 = 0;
  Model model = Model::Normalised;

  // The log-likelihood ratio of elo1 to elo0.
  double llr(Counts counts) const;
  // The test ends at this or its negative, so that either error has a chance of 5%.
  static double bound() { return std::log(0.95 / 0.05); }
};

}  // namespace drydock::match
