// Ratings by maximum likelihood, with their margins. docs/ratings.md has the model.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

namespace drydock::referee {

// Players are numbered from 0.
using PlayerIndex = std::uint32_t;

// All the games of one pair, from the side of `one`.
struct Meeting {
  PlayerIndex one = 0;
  PlayerIndex other = 0;
  std::uint32_t wins = 0;
  std::uint32_t draws = 0;
  std::uint32_t losses = 0;
};

// A difference that was measured elsewhere.
struct Link {
  PlayerIndex one = 0;
  PlayerIndex other = 0;
  double difference = 0;
  double error95 = 0;
};

struct Results {
  // For each player, in any unit. Those who played last get exact margins.
  std::vector<std::int64_t> last_played;
  // At most one for each pair.
  std::vector<Meeting> meetings;
  std::vector<Link> links = {};
  std::optional<PlayerIndex> anchor = {};
  double anchor_rate = 1200;
};

// Adds games up by pair.
class ResultsTable {
 public:
  void add(Meeting meeting);

  Results results;

 private:
  std::unordered_map<std::uint64_t, std::size_t> index_of_pair_;
};

// What a rating still lacks to be ranked.
enum class Need : std::uint8_t { Nothing, Games, Win, Loss };
inline constexpr int kGamesToRank = 15;

struct Rating {
  double rate = 0;
  double error95 = 0;
  // Players whom games connect. The anchor's is 0, and any other has a mean of 1,000.
  std::size_t group = 0;
  Need need = Need::Nothing;
};

// The standard deviations in a 95% margin.
inline constexpr double kDeviationsIn95 = 1.96;

// What one game tells of the difference between two players, as a reciprocal variance.
double information_of_game(double difference);

class Ratings {
 public:
  Ratings() = default;
  explicit Ratings(const Results& results);

  // Empty for a player with no game or link, unless it is the anchor.
  std::optional<Rating> of(PlayerIndex player) const {
    return player < ratings_.size() ? ratings_[player] : std::nullopt;
  }
  // For two players that have ratings.
  double covariance(PlayerIndex one, PlayerIndex other) const;
  double error95_between(PlayerIndex one, PlayerIndex other) const;

 private:
  std::vector<std::optional<Rating>> ratings_;
  // Each player's row in the triangle `covariances_`, which has only those who played last.
  std::vector<std::optional<std::size_t>> rows_;
  std::vector<std::vector<double>> covariances_;
};

}  // namespace drydock::referee
