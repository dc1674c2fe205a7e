#include "drydock/match/statistics.h"

#include <gtest/gtest.h>

#include <array>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numbers>
#include <print>
#include <random>

namespace drydock::match {
namespace {

#ifdef VECTORS
TEST(Statistics, AgreeWithPublishedFigures) {
  std::ifstream file(VECTORS "/stats.jsonl");
  int rows = 0;
  for (std::string line; std::getline(file, line); ++rows) {
    const auto row = nlohmann::json::parse(line);
    const std::vector<std::uint64_t> counts =
        row[row.contains("pentanomial") ? "pentanomial" : "loss_draw_win"];
    const auto expect = [&](const char* field, double value) {
      // Two rows of only wins are 0.02% from the closed form below.
      const double published = row[field];
      EXPECT_NEAR(value, published, std::max(0.0101, 0.00025 * std::abs(published)))
          << field << line;
    };
    if (row.contains("llr")) {
      const auto model =
          row["model"] == "logistic" ? Sprt::Model::Logistic : Sprt::Model::Normalised;
      expect("llr", Sprt{row["elo0"], row["elo1"], model}.llr(counts));
      continue;
    }
    const Estimate estimate = estimate_of(counts);
    expect("elo", estimate.elo);
    expect("error95", estimate.error95);
    expect("nelo", estimate.normalised_elo);
    expect("nelo_error95", estimate.normalised_error95);
    expect("los_percent", 100 * estimate.los);
  }
  EXPECT_GE(rows, 14);
}
#endif

TEST(Statistics, ThreeQuartersOfThePointsAre191Elo) {
  const std::array<std::uint64_t, 5> pairs{0, 0, 50, 0, 50};
  EXPECT_NEAR(estimate_of(pairs).elo, 400 * std::log10(3), 1e-9);
  EXPECT_NEAR(estimate_of(pairs).normalised_elo, 800 / std::numbers::ln10 / std::numbers::sqrt2,
              1e-9);
  const std::array<std::uint64_t, 5> sweep{0, 0, 0, 0, 50};
  EXPECT_FALSE(std::isfinite(estimate_of(sweep).elo));
}

// The likeliest distributions then have only the two extreme scores.
TEST(Statistics, OnlyWinsHaveAClosedForm) {
  const std::array<std::uint64_t, 5> pairs{0, 0, 0, 0, 5550};
  const double t = 5 * std::numbers::sqrt2 * std::numbers::ln10 / 800;
  EXPECT_NEAR((Sprt{0, 5}.llr(pairs)), 5550 * std::log1p(t / std::sqrt(1 + t * t)), 0.001);
}

TEST(Statistics, TheWidestBoundsDecideEitherWay) {
  for (const auto model : {Sprt::Model::Normalised, Sprt::Model::Logistic}) {
    EXPECT_GT((Sprt{-200, 200, model}.llr(std::array<std::uint64_t, 5>{0, 0, 0, 0, 9})),
              Sprt::bound());
    EXPECT_LT((Sprt{-200, 200, model}.llr(std::array<std::uint64_t, 5>{9, 1, 0, 0, 0})),
              -Sprt::bound());
  }
}

// Two games in five are drawn.
bool accepts_h1(const Sprt& test, double score, std::mt19937& random) {
  const auto half_points = [&] {
    const double chance = static_cast<double>(random()) / 0x1p32;
    return (chance < score - 0.2 ? 1 : 0) + (chance < score + 0.2 ? 1 : 0);
  };
  std::array<std::uint64_t, 5> pairs{};
  double llr = 0;
  while (std::abs(llr) < Sprt::bound()) {
    ++pairs[half_points() + half_points()];
    llr = test.llr(pairs);
  }
  return llr > 0;
}

class ErrorRates : public testing::TestWithParam<Sprt::Model> {};

TEST_P(ErrorRates, AreAboutOneInTwenty) {
  constexpr int kTests = 1000;
  constexpr double kElo = 40;
  // A game's variance is 0.15 less the square of the lead.
  const double t = kElo * std::numbers::ln10 / 800;
  const double score = GetParam() == Sprt::Model::Logistic
                           ? 1 / (1 + std::pow(10, -kElo / 400))
                           : 0.5 + t * std::sqrt(0.15 / (1 + t * t));
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  int false_gains = 0;
  int missed_gains = 0;
  for (int run = 0; run < kTests; ++run) {
    false_gains += accepts_h1({0, kElo, GetParam()}, 0.5, random) ? 1 : 0;
    missed_gains += accepts_h1({0, kElo, GetParam()}, score, random) ? 0 : 1;
  }
  std::println("Of {} tests each, {} passed wrongly and {} failed wrongly", kTests, false_gains,
               missed_gains);
  EXPECT_NEAR(false_gains, 50, 20);
  EXPECT_NEAR(missed_gains, 50, 20);
}

INSTANTIATE_TEST_SUITE_P(Sprt, ErrorRates,
                         testing::Values(Sprt::Model::Normalised, Sprt::Model::Logistic));

// A mean of 0.65, and a variance of 0.1525 a game.
TEST(Gap, ComesFromTheNormalIntervalOfTheScore) {
  const auto [score, elo, low, high] = gap_of(std::to_array<std::uint64_t>({20, 30, 50}));
  EXPECT_DOUBLE_EQ(score, 0.65);
  EXPECT_NEAR(elo, 107.54, 0.01);
  EXPECT_NEAR(low, 51.42, 0.01);
  EXPECT_NEAR(high, 169.75, 0.01);
  EXPECT_EQ(gap_of(std::to_array<std::uint64_t>({1, 0, 3})).high, INFINITY);
}

TEST(Gap, HasWidthWhenEveryGameEndsAlike) {
  const Gap won = gap_of(std::to_array<std::uint64_t>({0, 0, 32}));
  EXPECT_NEAR(won.low, 365.19, 0.01);
  EXPECT_EQ(won.high, INFINITY);
  const Gap lost = gap_of(std::to_array<std::uint64_t>({32, 0, 0}));
  EXPECT_EQ(lost.low, -INFINITY);
  EXPECT_NEAR(lost.high, -won.low, 1e-9);
  const Gap drawn = gap_of(std::to_array<std::uint64_t>({0, 32, 0}));
  EXPECT_NEAR(drawn.high, 37.98, 0.01);
  EXPECT_NEAR(drawn.low, -drawn.high, 1e-9);
}

}  // namespace
}  // namespace drydock::match
