#include "drydock/referee/ratings.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <print>
#include <random>

#include "drydock/referee/pairing.h"

namespace drydock::referee {
namespace {

using Matrix = std::vector<std::vector<double>>;
using Rates = std::vector<double>;

constexpr double kScale = 400 / std::numbers::ln10;

double expected_score(double difference) { return 1 / (1 + std::pow(10, -difference / 400)); }

// Player 0 is the anchor.
class League {
 public:
  League(std::size_t players, double spread, unsigned seed) : random_(seed), truth(players, 1200) {
    for (std::size_t i = 1; i < players; ++i) truth[i] += spread * (chance() - 0.5);
  }

  double chance() { return static_cast<double>(random_()) / 0x1p32; }
  PlayerIndex anyone() { return random_() % truth.size(); }

  void play(PlayerIndex one, PlayerIndex other, double draw_share = 0) {
    if (one == other) return;
    if (one > other) std::swap(one, other);
    Meeting& meeting = meetings_.try_emplace({one, other}, one, other).first->second;
    if (chance() < draw_share)
      ++meeting.draws;
    else
      ++(chance() < expected_score(truth[one] - truth[other]) ? meeting.wins : meeting.losses);
  }

  Results results() const {
    Results all{
        .last_played = std::vector<std::int64_t>(truth.size()), .meetings = {}, .anchor = 0};
    std::ranges::iota(all.last_played, 0);
    for (const auto& [pair, meeting] : meetings_) all.meetings.push_back(meeting);
    return all;
  }

 private:
  std::mt19937 random_;
  std::map<Pair, Meeting> meetings_;

 public:
  Rates truth;
};

// A second solver that shares nothing with ours: Zermelo's iteration, and Gauss and Jordan's
// inverse.
struct Oracle {
  explicit Oracle(const Results& results)
      : size(results.last_played.size()), games(size, Rates(size)), scores(size) {
    Rates opponents(size);
    for (const Meeting& m : results.meetings) ++opponents[m.one], ++opponents[m.other];
    for (const Meeting& m : results.meetings) {
      const double drawn = m.draws + 1 / opponents[m.one] + 1 / opponents[m.other];
      games[m.one][m.other] = games[m.other][m.one] = m.wins + drawn + m.losses;
      scores[m.one] += m.wins + drawn / 2;
      scores[m.other] += m.losses + drawn / 2;
    }
  }

  Rates rates() const {
    Rates powers(size, 1);
    for (int round = 0; round < 20'000; ++round)
      for (std::size_t i = 0; i < size; ++i) {
        double sum = 0;
        for (std::size_t j = 0; j < size; ++j) sum += games[i][j] / (powers[i] + powers[j]);
        powers[i] = scores[i] / sum;
      }
    Rates all;
    for (const double power : powers) all.push_back(1200 + 400 * std::log10(power / powers[0]));
    return all;
  }

  Matrix covariance(const Rates& at) const {
    Matrix m(size, Rates(size));
    for (std::size_t i = 1; i < size; ++i)
      for (std::size_t j = 0; j < size; ++j) {
        const double p = expected_score(at[i] - at[j]);
        const double weight = games[i][j] * p * (1 - p) / (kScale * kScale);
        m[i][i] += weight;
        if (j != 0) m[i][j] -= weight;
      }
    for (std::size_t k = 1; k < size; ++k) {
      const double pivot = std::exchange(m[k][k], 1);
      for (double& cell : m[k]) cell /= pivot;
      for (std::size_t i = 1; i < size; ++i) {
        const double factor = i == k ? 0 : std::exchange(m[i][k], 0);
        for (std::size_t j = 1; factor != 0 && j < size; ++j) m[i][j] -= factor * m[k][j];
      }
    }
    return m;
  }

  std::size_t size;
  Matrix games;
  Rates scores;
};

TEST(Ratings, AgreeWithAnIndependentSolver) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    League league(2 + seed, 100.0 * seed, seed);
    for (PlayerIndex i = 1; i < league.truth.size(); ++i) league.play(i - 1, i);
    for (unsigned game = 0; game < seed % 5 * 100; ++game)
      league.play(league.anyone(), league.anyone(), 0.1);
    const Ratings ratings(league.results());
    const Oracle oracle(league.results());
    const Rates rates = oracle.rates();
    const Matrix c = oracle.covariance(rates);
    for (PlayerIndex i = 1; i < rates.size(); ++i) {
      EXPECT_NEAR(ratings.of(i)->rate, rates[i], 0.01) << seed;
      EXPECT_NEAR(ratings.of(i)->error95, 1.96 * std::sqrt(c[i][i]), 0.01) << seed;
      EXPECT_NEAR(ratings.error95_between(i, i - 1),
                  1.96 * std::sqrt(c[i][i] + c[i - 1][i - 1] - 2 * c[i][i - 1]), 0.01);
    }
  }
}

TEST(Ratings, MarginsCoverTheTruth95TimesIn100) {
  int covered = 0;
  int all = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    League league(12, 800, seed);
    for (int game = 0; game < 700; ++game) league.play(league.anyone(), league.anyone());
    const Ratings ratings(league.results());
    for (PlayerIndex i = 1; i < 12; ++i, ++all)
      covered += std::abs(ratings.of(i)->rate - league.truth[i]) <= ratings.of(i)->error95 ? 1 : 0;
  }
  std::println("The margins cover {:.1f}%", 100.0 * covered / all);
  EXPECT_NEAR(100.0 * covered / all, 95, 2);
}

// Each meets only those that came at about the same time, so the latest are far from the anchor.
TEST(Ratings, TheLatest300KeepTheirMarginsInALongHistory) {
  League league(1000, 600, 1);
  for (PlayerIndex i = 1; i < 1000; ++i)
    for (int game = 0; game < 40; ++game)
      league.play(i, i - 1 - league.anyone() % std::min(i, 60U));
  const Ratings ratings(league.results());
  Rates rates;
  for (PlayerIndex i = 0; i < 1000; ++i) rates.push_back(ratings.of(i)->rate);
  const Matrix c = Oracle(league.results()).covariance(rates);
  for (PlayerIndex i = 700; i < 1000; ++i)
    EXPECT_NEAR(ratings.of(i)->error95 / (1.96 * std::sqrt(c[i][i])), 1, 0.01);
  EXPECT_LT(ratings.of(699)->error95, 0.9 * 1.96 * std::sqrt(c[699][699]));
}

TEST(Ratings, ALinkGivesItsOwnDifferenceAndMargin) {
  const Ratings ratings({{0, 0, 0}, {}, {{1, 0, 606, 56}}, 0});
  EXPECT_NEAR(ratings.of(1)->rate, 1806, 0.001);
  EXPECT_NEAR(ratings.of(1)->error95, 56, 0.001);
  EXPECT_EQ(ratings.of(1)->need, Need::Nothing);
  EXPECT_FALSE(ratings.of(2));
}

TEST(Ratings, AGroupApartHasAMeanOf1000) {
  const Ratings ratings({{0, 0, 0}, {{1, 2, 2, 0, 0}}, {}, 0});
  // With the prior's two draws, three points of four.
  const double difference = 400 * std::log10(3);
  EXPECT_NEAR(ratings.of(1)->rate, 1000 + difference / 2, 0.001);
  EXPECT_NEAR(ratings.of(2)->error95, 1.96 * kScale / std::sqrt(0.75) / 2, 0.001);
  EXPECT_EQ(ratings.of(1)->group, 1);
  EXPECT_EQ(ratings.of(0)->rate, 1200);
}

TEST(Ratings, ALadderOfSweepsConverges) {
  Results results{.last_played = std::vector<std::int64_t>(400), .meetings = {}, .anchor = 0};
  for (PlayerIndex i = 1; i < 400; ++i) results.meetings.push_back({i, i - 1, 9999, 0, 0});
  const Ratings ratings(results);
  EXPECT_NEAR(ratings.of(200)->rate - ratings.of(199)->rate, 400 * std::log10(9999.5 / 0.5), 0.01);
}

int games_to_reach_70(unsigned seed, bool is_random) {
  League league(16, 900, seed);
  std::vector<Candidate> candidates{{0, true}};
  for (PlayerIndex i = 1; i < 16; ++i) candidates.push_back({i});
  for (int games = 0;; ++games) {
    const Ratings ratings(league.results());
    if (std::ranges::all_of(candidates, [&](const Candidate& one) {
          const auto rating = ratings.of(one.player);
          return rating && rating->group == 0 && rating->error95 <= 70;
        }))
      return games;
    Pair pair = is_random ? Pair(0, 0) : choose_pair(ratings, candidates, {}, {}).value().pair;
    while (pair.first == pair.second) pair = {league.anyone(), league.anyone()};
    league.play(pair.first, pair.second);
  }
}

TEST(Pairing, NarrowsMarginsInFewerGamesThanChance) {
  int ours = 0;
  int random = 0;
  for (unsigned seed = 0; seed < 10; ++seed) {
    ours += games_to_reach_70(seed, false);
    random += games_to_reach_70(seed, true);
  }
  std::println("A league takes {} games, and {} by chance", ours / 10, random / 10);
  EXPECT_LT(ours, random * 3 / 4);
}

TEST(Pairing, GivesUpOnAPlayerThatOnlyWins) {
  const std::vector<Candidate> candidates{{0, true}, {1}};
  const auto plays_on_after = [&](std::uint32_t wins) {
    return choose_pair(Ratings({{0, 0}, {{1, 0, wins, 0, 0}}, {}, 0}), candidates, {}, {})
        .has_value();
  };
  EXPECT_TRUE(plays_on_after(50));
  EXPECT_FALSE(plays_on_after(150));
}

TEST(Pairing, PlaysOnToARankWhateverTheTarget) {
  const std::vector<Candidate> candidates{{0, true}, {1}};
  const auto plays_on_after = [&](std::uint32_t losses) {
    const Ratings ratings({{0, 0}, {{1, 0, 7, 0, losses}}, {}, 0});
    return choose_pair(ratings, candidates, {}, {.target_error95 = 1000}).has_value();
  };
  EXPECT_TRUE(plays_on_after(7));
  EXPECT_FALSE(plays_on_after(8));
}

TEST(Pairing, ConnectsNewcomersAndKeepsFixturesApart) {
  const Ratings ratings({{0, 0, 0, 0}, {}, {{1, 0, 300, 500}}, 0});
  const std::vector<Candidate> candidates{{0, true}, {1, true}, {2}, {3}};
  EXPECT_FALSE(choose_pair(ratings, std::span(candidates).first(2), {}, {}));
  const Pair first = choose_pair(ratings, candidates, {}, {})->pair;
  const Pair second = choose_pair(ratings, candidates, {&first, 1}, {})->pair;
  EXPECT_EQ(first.second + second.second, 0);
  EXPECT_EQ(first.first + second.first, 2 + 3);
}

}  // namespace
}  // namespace drydock::referee
