// The numerical work, for one group of players that games connect. Strengths are in natural units,
// where a difference of d wins 1 / (1 + e^-d) of the time, and player 0 stays at 0.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

namespace drydock::referee {

struct Edge {
  std::uint32_t one;
  std::uint32_t other;
  // Fractions of games come from draws, the prior and links.
  double games;
  double score;
};

struct Group {
  Eigen::Index size = 0;
  // The first so many players get exact margins.
  Eigen::Index recent = 0;
  std::vector<Edge> edges;
};

Eigen::VectorXd most_likely_strengths(const Group& group);

struct Uncertainty {
  // Among the recent players.
  Eigen::MatrixXd covariance;
  // Of every player, were its opponents' strengths known.
  Eigen::VectorXd lone_variance;
};

// Measured from player 0, or else from the group's mean.
Uncertainty uncertainty_of(const Group& group, const Eigen::VectorXd& strengths, bool from_mean);

}  // namespace drydock::referee
