// Reading FEN and SFEN.
#include <gtest/gtest.h>

#include <random>

#include "support.h"

namespace drydock::referee {
namespace {

using enum GameKind;

struct SetupCase {
  std::string_view name;
  GameKind game;
  std::string_view text;
  // The position as we write it, or a part of the error.
  std::string_view expected;
};

const auto kAccepted = std::to_array<SetupCase>({
    {"Startpos", Chess, " startpos\n", chess::kStart},
    {"KeywordAndSpacing", Chess, "\tfen k7/8/8/8/8/8/8/KR6  b -\t- 3 9\r\n",
     "k7/8/8/8/8/8/8/KR6 b - - 3 9"},
    {"NoCounters", Chess, "k7/8/8/8/8/8/8/KR6 w - -", "k7/8/8/8/8/8/8/KR6 w - - 0 1"},
    {"CastlingInAnyOrder", Chess, "r3k3/8/8/8/8/8/8/4K2R w qK -",
     "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1"},
    {"UselessEnPassantIsDropped", Chess, "k7/8/8/8/4P3/8/8/K7 b - e3",
     "k7/8/8/8/4P3/8/8/K7 b - - 0 1"},
    {"ShogiStartpos", Shogi, "startpos", shogi::kStart},
    {"HandInAnyOrder", Shogi, "sfen k8/9/9/9/9/9/9/9/+p7K w 12pPR",
     "k8/9/9/9/9/9/9/9/+p7K w RP12p 1"},
});

const auto kRefused = std::to_array<SetupCase>({
    {"Empty", Chess, "", "needs 4 to 6 fields and has 0"},
    {"TooManyFields", Chess, "k7/8/8/8/8/8/8/K7 w - - 0 1 moves", "and has 7"},
    {"MissingRow", Chess, "k7/8/8/8/8/8/K7 w - -", "needs 8 rows and has 7"},
    {"ShortRow", Chess, "k7/7/8/8/8/8/8/K7 w - -", "row 2 from the top"},
    {"LongRow", Chess, "k7/8/8p/8/8/8/8/K7 w - -", "row 3 from the top"},
    {"UnknownPiece", Chess,
     "k7/8/8/\x1b"
     "7/8/8/8/K7 w - -",
     R"("\x1b" is not a piece)"},
    {"BadSide", Chess, "k7/8/8/8/8/8/8/K7 W - -", "side to move is \"W\""},
    {"NoKing", Chess, "8/8/8/8/8/8/8/K7 w - -", "Black has 0 kings"},
    {"TwoKings", Chess, "k7/8/8/8/8/8/8/K6K w - -", "White has 2 kings"},
    {"KingCanBeTaken", Chess, "k6R/8/8/8/8/8/8/K7 w - -", "Black is in check but is not to move"},
    {"KingsTouch", Chess, "kK6/8/8/8/8/8/8/8 b - -", "White is in check"},
    {"PawnOnTheLastRank", Chess, "k6P/8/8/8/8/8/8/K7 w - -", "pawn on h8"},
    {"TooManyPromotions", Chess, "k7/8/8/8/8/8/PPPPPPPP/KQQ5 w - -",
     "White has 9 pawns and promoted"},
    {"CastlingWithoutARook", Chess, "k7/8/8/8/8/8/8/4K3 w K -", "a rook on h1"},
    {"CastlingTwice", Chess, "k7/8/8/8/8/8/8/4K2R w KK -", "castling rights are \"KK\""},
    {"EnPassantWithoutAPawn", Chess, "k7/8/8/8/8/8/8/K7 w - d6", "no pawn has just passed"},
    {"EnPassantOnTheEdge", Chess, "k7/8/8/8/8/8/8/K7 w - d8", "no pawn has just passed"},
    {"EnPassantOffTheBoard", Chess, "k7/8/8/8/8/8/8/K7 w - z6", "en passant square is \"z6\""},
    {"NegativeClock", Chess, "k7/8/8/8/8/8/8/K7 w - - -1 1", "halfmove clock"},
    {"HugeMoveNumber", Chess, "k7/8/8/8/8/8/8/K7 w - - 0 99999999999999999999", "move number"},
    {"FenForShogi", Shogi, "k7/8/8/8/8/8/8/K7 w -", "needs 9 rows"},
    {"PromotedGold", Shogi, "k8/9/9/9/+G8/9/9/9/8K b -", "\"+G\" is not a piece"},
    {"DanglingPlus", Shogi, "k8/9/9/9/8+/9/9/9/8K b -", "\"+\" is not a piece"},
    {"NoShogiKing", Shogi, "k8/9/9/9/9/9/9/9/9 b -", "Sente has 0 kings"},
    {"KingInHand", Shogi, "k8/9/9/9/9/9/9/9/8K b K", "K cannot be in hand"},
    {"PromotedInHand", Shogi, "k8/9/9/9/9/9/9/9/8K b +p", "+p cannot be in hand"},
    {"HugeHand", Shogi, "k8/9/9/9/9/9/9/9/8K b 257P", "count in hand is \"257\""},
    {"CountWithoutPiece", Shogi, "k8/9/9/9/9/9/9/9/8K b P2", "no piece after it"},
    {"RepeatedInHand", Shogi, "k8/9/9/9/9/9/9/9/8K b PP", "listed twice"},
    {"ThirdRook", Shogi, "k8/9/9/9/4+R4/9/9/9/8K b Rr", "there are 3 rooks"},
    {"StrandedKnight", Shogi, "k8/4N4/9/9/9/9/9/9/8K b -", "N on 5b could never move"},
    {"TwoPawnsOnAFile", Shogi, "k8/9/4p4/4p4/9/9/9/9/8K b -", "Gote has two pawns on file 5"},
});

using GoodSetup = testing::TestWithParam<SetupCase>;
using BadSetup = testing::TestWithParam<SetupCase>;

TEST_P(GoodSetup, IsRead) {
  const auto game = Game::from_position(GetParam().game, GetParam().text);
  EXPECT_EQ(game ? game->position() : game.error().message, GetParam().expected);
}

TEST_P(BadSetup, IsRefusedWithItsCause) {
  const auto game = Game::from_position(GetParam().game, GetParam().text);
  ASSERT_FALSE(game);
  EXPECT_EQ(game.error().code, "bad_position");
  EXPECT_TRUE(game.error().message.contains(GetParam().expected)) << game.error().message;
}

INSTANTIATE_TEST_SUITE_P(Referee, GoodSetup, testing::ValuesIn(kAccepted), kRowName);
INSTANTIATE_TEST_SUITE_P(Referee, BadSetup, testing::ValuesIn(kRefused), kRowName);

std::string damaged(std::string text, std::uint32_t seed) {
  constexpr std::string_view kLikely = "kKpPrRnNlL+/ -189wb";
  std::minstd_rand random(seed);
  for (auto edits = random() % 3 + 1; edits > 0; --edits) {
    const char letter =
        random() % 8 == 0 ? static_cast<char>(random()) : kLikely[random() % kLikely.size()];
    const std::size_t at = random() % text.size();
    const std::size_t removed = random() % 2;
    text.replace(at, removed, random() % 2, letter);
  }
  return text;
}

TEST(DamagedSetup, IsRefusedInPrintableWordsOrCanBePlayedFrom) {
  int playable = 0;
  for (std::uint32_t seed = 1; seed <= 20'000; ++seed) {
    const SetupCase& row = kAccepted[seed % kAccepted.size()];
    const auto game = Game::from_position(row.game, damaged(std::string(row.expected), seed));
    if (!game) {
      ASSERT_EQ(printable(game.error().message, 200), game.error().message);
    } else if (!game->outcome().is_over()) {
      ASSERT_TRUE(Game(*game).play(game->legal_moves().back())) << game->position();
      ++playable;
    }
  }
  EXPECT_GT(playable, 1000);
}

}  // namespace
}  // namespace drydock::referee
