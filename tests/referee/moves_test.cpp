// Which moves are legal, and how they are written.
#include <gtest/gtest.h>

#include "random_mover.h"
#include "support.h"

namespace drydock::referee {
namespace {

using enum GameKind;

TEST(Perft, MatchesWellKnownCounts) {
  EXPECT_EQ(perft(Game(Chess), 4), 197'281);
  EXPECT_EQ(perft(Game(Shogi), 3), 25'470);
  const std::string_view kiwipete =
      "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
  EXPECT_EQ(perft(game_after(Chess, kiwipete, ""), 3), 97'862);
}

struct MoveCase {
  std::string_view name;
  GameKind game;
  std::string_view start;
  // The last one is under test.
  std::string_view moves;
  // Empty when it is illegal.
  std::string_view notation;
};

constexpr std::string_view kCorners = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";
constexpr std::string_view kPromotion = "1n5k/2P5/8/8/8/8/8/K7 w - -";
constexpr std::string_view kThreeQueens = "8/7k/8/Q7/8/8/8/Q3Q2K w - -";
constexpr std::string_view kFullHand = "8k/9/9/9/9/9/4P4/9/K8 b NLP";
constexpr std::string_view kNearTheEdge = "8k/2P6/9/3N1S3/9/9/9/9/KL7 b -";

const auto kMoves = std::to_array<MoveCase>({
    {"PawnStepsTwice", Chess, "startpos", "d2d4", "d4"},
    {"PawnCannotJump", Chess, "startpos", "g1f3 a7a6 f2f4", ""},
    {"PawnCaptureNamesItsFile", Chess, "startpos", "d2d4 e7e5 d4e5", "dxe5"},
    {"EnPassant", Chess, "startpos", "b2b4 h7h6 b4b5 c7c5 b5c6", "bxc6"},
    {"EnPassantLastsOnePly", Chess, "startpos", "b2b4 c7c5 b4b5 a7a5 h2h3 h7h6 b5a6", ""},
    {"EnPassantCannotBareTheKing", Chess, "k7/8/8/r2pP2K/8/8/8/8 w - d6", "e5d6", ""},
    {"CastlesShort", Chess, kCorners, "e1g1", "O-O"},
    {"CastlesLong", Chess, kCorners, "a1b1 e8c8", "O-O-O"},
    {"CastlingIsNotKingTakesRook", Chess, kCorners, "e1a1", ""},
    {"NoCastlingThroughCheck", Chess, kCorners, "h1f1 e8g8", ""},
    {"NoCastlingIntoCheck", Chess, kCorners, "h1g1 e8g8", ""},
    {"NoCastlingOutOfCheck", Chess, "4r2k/8/8/8/8/8/8/R3K3 w Q -", "e1c1", ""},
    {"NoCastlingPastAPiece", Chess, "7k/8/8/8/8/8/8/RN2K3 w Q -", "e1c1", ""},
    {"NoCastlingOnceTheRookHasMoved", Chess, kCorners, "h1h2 a8b8 h2h1 b8a8 e1g1", ""},
    {"PromotesWithCaptureAndCheck", Chess, kPromotion, "c7b8r", "cxb8=R+"},
    {"PromotionNeedsItsLetter", Chess, kPromotion, "c7c8", ""},
    {"PromotionIsLowerCase", Chess, kPromotion, "c7c8Q", ""},
    {"NoPromotionToKing", Chess, kPromotion, "c7c8k", ""},
    {"FileTellsPiecesApart", Chess, kThreeQueens, "e1c3", "Qec3"},
    {"RankTellsPiecesApart", Chess, kThreeQueens, "a5a3", "Q5a3"},
    {"SquareTellsPiecesApart", Chess, kThreeQueens, "a1c3", "Qa1c3"},
    {"PinnedPieceIsNoRival", Chess, "4r2k/8/8/8/8/8/4N3/1N2K3 w - -", "b1c3", "Nc3"},
    {"MateIsMarked", Chess, "startpos", "f2f3 e7e5 g2g4 d8h4", "Qh4#"},
    {"OffTheBoard", Chess, "startpos", "i2i4", ""},

    {"ShogiPawn", Shogi, "startpos", "2g2f", "２六歩(27)"},
    {"BishopPromotes", Shogi, "startpos", "7g7f 3c3d 8h2b+", "２二角成(88)"},
    {"Recapture", Shogi, "startpos", "7g7f 3c3d 8h2b+ 8b2b", "同　飛(82)"},
    {"CapturedHorseDropsAsBishop", Shogi, "startpos", "7g7f 3c3d 8h2b+ 8b2b 1g1f B*5e", "５五角打"},
    {"NoDropWithoutThePiece", Shogi, kFullHand, "G*5e", ""},
    {"NoDropOnAPiece", Shogi, kFullHand, "L*5g", ""},
    {"DropIsUpperCase", Shogi, kFullHand, "l*4e", ""},
    {"NoSecondPawnOnAFile", Shogi, kFullHand, "P*5c", ""},
    {"NoLanceDropOnTheLastRank", Shogi, kFullHand, "L*5a", ""},
    {"NoKnightDropOnTheSecondRank", Shogi, kFullHand, "N*5b", ""},
    {"PawnDropMayCheck", Shogi, kFullHand, "P*1b", "１二歩打"},
    {"PawnDropMayNotMate", Shogi, "kl7/9/1G7/9/9/9/9/9/8K b P", "P*9b", ""},
    {"PawnMoveMayMate", Shogi, "kl7/9/PG7/9/9/9/9/9/8K b -", "9c9b", "９二歩(93)"},
    {"PawnMustPromote", Shogi, kNearTheEdge, "7b7a", ""},
    {"KnightMustPromote", Shogi, kNearTheEdge, "6d5b", ""},
    {"LanceMustPromote", Shogi, kNearTheEdge, "8i8a", ""},
    {"SilverMayDecline", Shogi, kNearTheEdge, "4d4c", "４三銀(44)"},
    {"PromotesOnLeavingTheZone", Shogi, kNearTheEdge, "4d4c 1a1b 4c5d+", "５四銀成(43)"},
    {"NoPromotionOutsideTheZone", Shogi, kNearTheEdge, "4d5e+", ""},
    {"PromotedKnightMovesAsGold", Shogi, kNearTheEdge, "6d5b+ 1a1b 5b5c", "５三成桂(52)"},
});

using OneMove = testing::TestWithParam<MoveCase>;

TEST_P(OneMove, FollowsTheRules) {
  const auto& [name, kind, start, moves, notation] = GetParam();
  const Game game = game_after(kind, start, moves);
  EXPECT_EQ(game.moves().size(), words_of(moves).size() - (notation.empty() ? 1 : 0));
  EXPECT_EQ(game.outcome().reason == Reason::IllegalMove ? "" : game.last_notation(), notation);
}

INSTANTIATE_TEST_SUITE_P(Referee, OneMove, testing::ValuesIn(kMoves), kRowName);

TEST(AnyPosition, SurvivesBeingWrittenAndRead) {
  for (const GameKind kind : kGameKinds) {
    for (int seed = 0; seed < 20; ++seed) {
      RandomMover mover(seed);
      for (Game game(kind); !game.outcome().is_over(); game.play(mover.choose(game))) {
        const auto copy = Game::from_position(kind, game.position());
        ASSERT_TRUE(copy) << game.position() << copy.error().message;
        ASSERT_EQ(copy->position(), game.position());
        ASSERT_EQ(copy->legal_moves(), game.legal_moves());
      }
    }
  }
}

}  // namespace
}  // namespace drydock::referee
