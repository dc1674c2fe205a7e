#include "ratings/group.h"

#include <Eigen/Cholesky>
#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>
#include <algorithm>
#include <cmath>

namespace drydock::referee {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using Sparse = Eigen::SparseMatrix<double>;

// About 0.002 points of rating.
constexpr double kSmallestStep = 1e-5;
constexpr int kMostSteps = 200;
// Far from the top, Newton's method overshoots. No difference moves by more than this at once.
constexpr double kLongestStride = 2;
// The earlier players of a large group share this many unknowns in the inverse.
constexpr Index kBlocks = 300;

double win_chance(const Edge& edge, const VectorXd& strengths) {
  return 1 / (1 + std::exp(strengths[edge.other] - strengths[edge.one]));
}

double information(const Edge& edge, double chance) { return edge.games * chance * (1 - chance); }

// The lower half of the Fisher information, laid out once and filled in at each step.
class Curvature {
 public:
  explicit Curvature(const Group& group) : matrix_(group.size, group.size) {
    std::vector<Eigen::Triplet<double>> cells;
    cells.reserve(group.edges.size() + group.size);
    for (int i = 0; i < group.size; ++i) cells.emplace_back(i, i, 0);
    for (const Edge& edge : group.edges)
      cells.emplace_back(std::max(edge.one, edge.other), std::min(edge.one, edge.other), 0);
    matrix_.setFromTriplets(cells.begin(), cells.end());
    for (const auto& cell : cells) cells_.push_back(&matrix_.coeffRef(cell.row(), cell.col()));
  }

  // Returns the slope of the log-likelihood.
  VectorXd take_at(const Group& group, const VectorXd& strengths) {
    matrix_.coeffs().setZero();
    VectorXd slope = VectorXd::Zero(group.size);
    auto cell = cells_.begin() + group.size;
    for (const Edge& edge : group.edges) {
      const double chance = win_chance(edge, strengths);
      const double weight = information(edge, chance);
      slope[edge.one] += edge.score - edge.games * chance;
      slope[edge.other] -= edge.score - edge.games * chance;
      *cells_[edge.one] += weight;
      *cells_[edge.other] += weight;
      **cell++ -= edge.one != 0 && edge.other != 0 ? weight : 0;
    }
    slope[0] = 0;
    return slope;
  }

  const Sparse& matrix() const { return matrix_; }

 private:
  Sparse matrix_;
  // The diagonal, and then one for each edge.
  std::vector<double*> cells_;
};

}  // namespace

VectorXd most_likely_strengths(const Group& group) {
  VectorXd strengths = VectorXd::Zero(group.size);
  Curvature curvature(group);
  Eigen::ConjugateGradient<Sparse, Eigen::Lower> solver;
  solver.setTolerance(1e-3);
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const VectorXd slope = curvature.take_at(group, strengths);
    const VectorXd step = solver.compute(curvature.matrix()).solve(slope);
    double stride = kLongestStride;
    for (const Edge& edge : group.edges)
      stride = std::max(stride, std::abs(step[edge.one] - step[edge.other]));
    strengths += step * (kLongestStride / stride);
    if (step.lpNorm<Eigen::Infinity>() < kSmallestStep) break;
  }
  return strengths;
}

// Inverting for thousands of players would take seconds. Holding the earlier ones fixed would hide
// that the recent ones reach the anchor only through them. So they move, but in blocks of players
// that played at about the same time. Up to kBlocks of them, that is exact.
Uncertainty uncertainty_of(const Group& group, const VectorXd& strengths, bool from_mean) {
  const Index block_size = std::max<Index>(1, (group.size - group.recent + kBlocks - 1) / kBlocks);
  const auto unknown_of = [&](Index player) {
    return player < group.recent ? player : group.recent + (player - group.recent) / block_size;
  };
  const Index unknowns = unknown_of(group.size - 1) + 1;

  MatrixXd fisher = MatrixXd::Zero(unknowns, unknowns);
  VectorXd own = VectorXd::Zero(group.size);
  for (const Edge& edge : group.edges) {
    const double weight = information(edge, win_chance(edge, strengths));
    const Index one = unknown_of(edge.one);
    const Index other = unknown_of(edge.other);
    own[edge.one] += weight;
    own[edge.other] += weight;
    fisher(one, one) += weight;
    fisher(other, other) += weight;
    fisher(one, other) -= weight;
    fisher(other, one) -= weight;
  }

  // Each column picks a recent player, less what it is measured from.
  MatrixXd picks = MatrixXd::Identity(unknowns, group.recent);
  if (from_mean)
    for (Index player = 0; player < group.size; ++player)
      picks.row(unknown_of(player)).array() -= 1 / static_cast<double>(group.size);
  const Index moving = unknowns - 1;
  const MatrixXd root =
      fisher.bottomRightCorner(moving, moving).llt().matrixL().solve(picks.bottomRows(moving));
  return {root.transpose() * root, own.cwiseInverse()};
}

}  // namespace drydock::referee
