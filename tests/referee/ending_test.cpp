#include <gtest/gtest.h>

#include "random_mover.h"
#include "support.h"

namespace drydock::referee {
namespace {

using enum GameKind;
using enum Reason;
using enum Side;

struct EndingCase {
  std::string_view name;
  GameKind game;
  std::string_view start;
  std::string moves;
  Verdict expected;
};

std::string times(int count, const std::string& moves) {
  return count == 0 ? "" : moves + ' ' + times(count - 1, moves);
}

constexpr std::string_view kRookAndKings = "k8/9/9/9/9/9/9/9/1R6K b -";

const auto kEndings = std::to_array<EndingCase>({
    {"Mate", Chess, "startpos", "f2f3 e7e5 g2g4 d8h4", {Second, Checkmate, 4}},
    {"NothingIsPlayedAfterTheEnd",
     Chess,
     "startpos",
     "f2f3 e7e5 g2g4 d8h4 a2a3 x",
     {Second, Checkmate, 4}},
    {"StartThatIsOver", Chess, "k6R/8/K7/8/8/8/8/8 b - -", "a8b8", {First, Checkmate, 0}},
    {"Stalemate", Chess, "k7/8/8/2Q5/8/8/8/K7 w - -", "c5b6", {{}, Stalemate, 1}},
    {"BareKings", Chess, "k7/8/8/8/8/8/8/6qK w - -", "h1g1", {{}, InsufficientMaterial, 1}},
    {"LoneKnight", Chess, "k7/8/8/8/8/8/8/6NK w - -", "", {{}, InsufficientMaterial, 0}},
    {"BishopsOfOneColour", Chess, "kb6/8/8/8/8/8/8/6BK w - -", "", {{}, InsufficientMaterial, 0}},
    {"BishopsOfBothColours", Chess, "k1b5/8/8/8/8/8/8/6BK w - -", "", {}},
    {"AKnightEach", Chess, "kn6/8/8/8/8/8/8/6NK w - -", "", {}},
    {"ThirdOccurrence", Chess, "startpos", times(3, "b1a3 b8a6 a3b1 a6b8"), {{}, Repetition, 8}},
    {"LostCastlingMakesANewPosition",
     Chess,
     "k7/8/8/8/8/8/8/4K2R w K -",
     times(3, "h1h2 a8b8 h2h1 b8a8"),
     {{}, Repetition, 9}},
    {"LegalEnPassantMakesANewPosition",
     Chess,
     "k7/8/8/3pP3/8/8/8/7K w - d6",
     times(3, "h1h2 a8b8 h2h1 b8a8"),
     {{}, Repetition, 9}},
    {"IllegalEnPassantDoesNot",
     Chess,
     "k7/8/8/r2pP2K/8/8/8/8 w - d6",
     times(3, "h5h4 a8b8 h4h5 b8a8"),
     {{}, Repetition, 8}},
    {"FiftyMoves", Chess, "k7/8/8/8/8/8/8/6RK w - - 98 70", "g1g2 a8b8", {{}, FiftyMoves, 2}},
    {"CaptureRestartsFiftyMoves",
     Chess,
     "k7/8/8/8/8/8/6n1/6RK w - - 99 70",
     "g1g2",
     {{}, Unfinished, 1}},
    {"MateOutranksFiftyMoves",
     Chess,
     "k7/8/K7/8/8/8/8/7R w - - 99 70",
     "h1h8",
     {First, Checkmate, 1}},
    {"NullMoveResigns", Chess, "startpos", "0000", {Second, Resign, 0}},
    {"NoneResigns", Chess, "startpos", "a2a3 (none)", {First, Resign, 1}},
    {"ResignIsNotUci", Chess, "startpos", "resign", {Second, IllegalMove, 0}},

    {"ShogiMate", Shogi, "k8/9/P8/9/9/9/9/9/8K b G", "G*9b", {First, Checkmate, 1}},
    {"NoMoveLosesOutOfCheckToo", Shogi, "k8/2G6/P8/9/9/9/9/9/8K w -", "", {First, Checkmate, 0}},
    {"DropIsAMove", Shogi, "k8/2G6/P8/9/9/9/9/9/8K w s", "", {}},
    {"FourthOccurrence", Shogi, "startpos", times(4, "5i5h 5a5b 5h5i 5b5a"), {{}, Repetition, 12}},
    {"PerpetualCheck",
     Shogi,
     kRookAndKings,
     times(4, "8i9i 9a8a 9i8i 8a9a"),
     {Second, PerpetualCheck, 12}},
    {"PerpetualCheckEndingOnACheck",
     Shogi,
     "k8/9/9/9/9/9/9/9/R7K w -",
     times(4, "9a8a 9i8i 8a9a 8i9i"),
     {Second, PerpetualCheck, 12}},
    {"OneQuietCycleMakesItADraw",
     Shogi,
     kRookAndKings,
     "1i1h 9a9b 1h1i 9b9a " + times(3, "8i9i 9a8a 9i8i 8a9a"),
     {{}, Repetition, 12}},
    {"SenteDeclaresWith28",
     Shogi,
     "K3+R+BGGS/3SSLLL1/9/9/9/9/9/9/8k b 10P",
     "win",
     {First, Declaration, 0}},
    {"SenteFailsWith27",
     Shogi,
     "K3+R+BGGS/3SSLLL1/9/9/9/9/9/9/8k b 9P",
     "win",
     {Second, IllegalDeclaration, 0}},
    {"GoteDeclaresWith27",
     Shogi,
     "K8/9/9/9/9/9/9/1lllss3/sgg+b+r3k w 9p",
     "win",
     {Second, Declaration, 0}},
    {"GoteFailsWith26",
     Shogi,
     "K8/9/9/9/9/9/9/1lllss3/sgg+b+r3k w 8p",
     "win",
     {First, IllegalDeclaration, 0}},
    {"DeclaringNeedsTenPieces",
     Shogi,
     "K3+R+BGGS/3SSLL2/9/9/9/9/9/9/8k b 18P",
     "win",
     {Second, IllegalDeclaration, 0}},
    {"DeclaringNeedsTheKingIn",
     Shogi,
     "4+R+BGGS/3SSLLL1/9/K8/9/9/9/9/8k b 18P",
     "win",
     {Second, IllegalDeclaration, 0}},
    {"NoDeclaringInCheck",
     Shogi,
     "Kg2+R+BGGS/3SSLLL1/9/9/9/9/9/9/8k b 18P",
     "win",
     {Second, IllegalDeclaration, 0}},
    {"Resigns", Shogi, "startpos", "2g2f resign", {First, Resign, 1}},
    {"NullMoveIsNotUsi", Shogi, "startpos", "0000", {Second, IllegalMove, 0}},
});

using Ending = testing::TestWithParam<EndingCase>;

TEST_P(Ending, FollowsTheRules) {
  const auto& [name, game, start, moves, expected] = GetParam();
  const auto verdict = judge(game, start, split(moves));
  ASSERT_TRUE(verdict) << verdict.error().message;
  EXPECT_EQ(verdict->winner, expected.winner);
  EXPECT_EQ(name_of(verdict->reason), name_of(expected.reason));
  EXPECT_EQ(verdict->plies, expected.plies);
}

INSTANTIATE_TEST_SUITE_P(Referee, Ending, testing::ValuesIn(kEndings), kRowName);

// Sente's king tours the board, out of reach, while Gote's gold steps to and fro.
std::vector<std::string> idle_plies(std::size_t count) {
  std::vector<std::string> tour;
  for (const char rank : {'d', 'e', 'f', 'g', 'h', 'i'}) {
    for (int step = 0; step < 8; ++step) {
      tour.push_back({static_cast<char>(rank % 2 == 0 ? '2' + step : '9' - step), rank});
    }
  }
  for (const char rank : {'i', 'h', 'g', 'f', 'e', 'd'}) tour.push_back({'1', rank});
  std::vector<std::string> moves;
  for (std::size_t turn = 0; moves.size() < count; ++turn) {
    moves.push_back(tour[turn % tour.size()] + tour[(turn + 1) % tour.size()]);
    moves.emplace_back(turn % 2 == 0 ? "5a4a" : "4a5a");
  }
  moves.resize(count);
  return moves;
}

TEST(PlyLimit, DrawsAtTheLastPlyAndNoSooner) {
  constexpr std::string_view kStart = "k3g4/9/9/7K1/9/9/9/9/9 b -";
  EXPECT_EQ(judge(Shogi, kStart, idle_plies(255)), (Verdict{{}, Unfinished, 255}));
  EXPECT_EQ(judge(Shogi, kStart, idle_plies(300)), (Verdict{{}, MaxMoves, 256}));
}

TEST(PlyLimit, IsOutrankedByMate) {
  // Random games that reach the last ply, until one of them offers a mate there.
  for (int seed = 0; seed < 2000; seed += 4) {
    Game game(Shogi);
    RandomMover mover(seed);
    while (game.moves().size() < 255 && !game.outcome().is_over()) game.play(mover.choose(game));
    for (const std::string& move : game.legal_moves()) {
      Game last = game;
      if (!last.play(move) || !last.legal_moves().empty()) continue;
      EXPECT_EQ(last.outcome(), win_for(Second, Checkmate));
      return;
    }
  }
  FAIL() << "no game offered a mate on the last ply";
}

}  // namespace
}  // namespace drydock::referee
