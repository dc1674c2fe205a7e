// Published move counts and ruled games, read from the outside suite.
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "support.h"

namespace drydock::referee {
namespace {

std::vector<nlohmann::json> rows_of(const std::string& name) {
  std::ifstream file(VECTORS "/" + name + ".jsonl");
  std::vector<nlohmann::json> rows;
  for (std::string line; std::getline(file, line);) rows.push_back(nlohmann::json::parse(line));
  EXPECT_FALSE(rows.empty()) << name;
  return rows;
}

TEST(Vectors, PerftCountsMatch) {
  for (const auto& row : rows_of("perft")) {
    const GameKind kind = parse_game_kind(row["game"].get<std::string>()).value();
    const auto game = Game::from_position(kind, row["start"].get<std::string>());
    ASSERT_TRUE(game) << row["start"] << game.error().message;
    EXPECT_EQ(perft(*game, row["depth"]), row["nodes"].get<std::uint64_t>()) << row["start"];
  }
}

TEST(Vectors, GamesAreRuledAlike) {
  for (const GameKind kind : kGameKinds) {
    for (const auto& row : rows_of(std::string(name_of(kind)))) {
      const auto verdict =
          judge(kind, row.value("start", "startpos"), row["moves"].get<std::vector<std::string>>());
      ASSERT_TRUE(verdict) << row["name"] << verdict.error().message;
      nlohmann::json ruled{
          {"winner", nullptr}, {"reason", name_of(verdict->reason)}, {"plies", verdict->plies}};
      if (verdict->winner) ruled["winner"] = name_of(*verdict->winner);
      EXPECT_EQ(ruled.dump(), row["expect"].dump()) << row["name"];
    }
  }
}

}  // namespace
}  // namespace drydock::referee
