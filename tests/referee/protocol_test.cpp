#include <gtest/gtest.h>

#include "support.h"

namespace drydock::referee {
namespace {

struct ReplyCase {
  std::string_view name;
  std::string_view output;
  std::optional<std::string> answer;
};

const auto kReplies = std::to_array<ReplyCase>({
    {"Plain", "bestmove d2d4\n", "d2d4"},
    {"WhiteSpace", "\r\n\n \tbestmove \t d2d4 \r\n", "d2d4"},
    {"Ponder", "bestmove d2d4 ponder x\n", "d2d4"},
    {"FirstOfTwo", "bestmove d2d4\nbestmove c2c4\n", "d2d4"},
    {"Bare", "bestmove\nbestmove d2d4\n", ""},
    {"NoLineFeed", "bestmove d2d4\r", {}},
    {"NotTheFirstWord", "info bestmove d2d4\n", {}},
    {"LongerWord", "bestmoved2d4\n", {}},
});

using Reply = testing::TestWithParam<ReplyCase>;

TEST_P(Reply, HasItsAnswer) {
  const auto reply = read_move_reply(GetParam().output);
  EXPECT_EQ(reply ? std::optional(reply->answer) : std::nullopt, GetParam().answer);
}

INSTANTIATE_TEST_SUITE_P(Referee, Reply, testing::ValuesIn(kReplies), kRowName);

using enum Evaluation::Type;

struct InfoCase {
  std::string_view name;
  std::string_view line;
  // Empty when the line must be passed over.
  std::optional<SearchInfo> expected;
};

SearchInfo scored(Evaluation::Type type, std::optional<std::int32_t> value) {
  return {{}, {}, Evaluation{type, value}};
}

const auto kInfos = std::to_array<InfoCase>({
    {"Full", "info depth 9 seldepth 14 multipv 1 score cp -31 nodes 5000000000 pv a2a3",
     SearchInfo{9, 5'000'000'000, Evaluation{Centipawns, -31}}},
    {"ScoreAlone", "info score cp +4", scored(Centipawns, 4)},
    {"Mates", "info score mate 3", scored(Mate, 3)},
    {"IsMated", "info score mate -2", scored(Mated, 2)},
    {"HasBeenMated", "info score mate 0", scored(Mated, 0)},
    {"MatesSomeTime", "info score mate +", scored(Mate, {})},
    {"IsMatedSomeTime", "info score mate - pv 5a5b", scored(Mated, {})},
    {"BadCountsAreLeftOut", "info depth -1 nodes 9007199254740992 score cp 0",
     scored(Centipawns, 0)},
    {"StringEndsTheLine", "info score cp 2 string depth 5 lowerbound", scored(Centipawns, 2)},
    {"String", "info string score cp 9", {}},
    {"NoScore", "info depth 30 nodes 1", {}},
    {"LowerBound", "info score cp 9 lowerbound", {}},
    {"UpperBound", "info score mate 9 upperbound", {}},
    {"SecondVariation", "info score cp 9 multipv 2", {}},
    {"HugeScore", "info score cp 2147483648", {}},
    {"TwoSigns", "info score cp --9", {}},
    {"CutShort", "info score mate", {}},
    {"NotInfo", "debug score cp 9", {}},
});

using Info = testing::TestWithParam<InfoCase>;

TEST_P(Info, ReplacesAnEarlierLineOrIsPassedOver) {
  const auto reply =
      read_move_reply("info depth 1 nodes 2 score cp 3\n" + std::string(GetParam().line) +
                      "\nbestmove x\ninfo score cp 8\n");
  ASSERT_TRUE(reply);
  EXPECT_EQ(reply->search,
            GetParam().expected.value_or(SearchInfo{1, 2, Evaluation{Centipawns, 3}}));
}

INSTANTIATE_TEST_SUITE_P(Referee, Info, testing::ValuesIn(kInfos), kRowName);

}  // namespace
}  // namespace drydock::referee
