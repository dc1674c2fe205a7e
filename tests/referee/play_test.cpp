// The game loop, against scripted players.
#include <gtest/gtest.h>

#include "support.h"

namespace drydock::referee {
namespace {

using enum GameKind;
using enum Reason;
using enum Side;

const Result<Turn> kOutOfMemory = failure("no_memory", "The host is out of memory.", "Free some.");

TEST(Play, SendsUciAndNothingElse) {
  ScriptedPlayer first(script(Chess, "d2d4 0000"));
  ScriptedPlayer second(script(Chess, "g8f6"));
  play_game(settings_for(Chess), first, second);
  EXPECT_EQ(first.heard, (ScriptedPlayer::Heard{
                             {"", 200},
                             {"uci", 200},
                             {"isready", 200},
                             {"position startpos\ngo movetime 100", 100},
                             {"position startpos moves d2d4 g8f6\ngo movetime 100", 100},
                         }));
}

TEST(Play, SendsUsiAndNothingElse) {
  ScriptedPlayer first(script(Shogi, "5g5f"));
  ScriptedPlayer second(script(Shogi, "resign"));
  GameSettings settings = settings_for(Shogi);
  settings.movetime = Milliseconds(3);
  play_game(settings, first, second);
  EXPECT_EQ(second.heard, (ScriptedPlayer::Heard{
                              {"", 200},
                              {"usi", 200},
                              {"isready", 200},
                              {"position startpos moves 5g5f\ngo btime 0 wtime 0 byoyomi 3", 3},
                          }));
}

TEST(Play, ShowsTheObserverEachMovePlayed) {
  ScriptedPlayer first(script(Chess, "g1f3 f3f5"));
  ScriptedPlayer second(script(Chess, "d7d5"));
  std::string seen;
  play_game(settings_for(Chess), first, second, [&](const Game& game, const MoveRecord& move) {
    seen += std::to_string(game.moves().size()) + move.notation + ' ';
  });
  EXPECT_EQ(seen, "1Nf3 2d5 ");
}

struct PlayCase {
  std::string_view name;
  Script first;
  Script second;
  Verdict expected;
  std::string_view explanation;
};

const Script kMater = script(Chess, "e7e5 d8h4");

Script then(const Script& more) { return script(Chess, "f2f3", more); }

const auto kGames = std::to_array<PlayCase>({
    {"Mate",
     script(Chess, "f2f3 g2g4"),
     kMater,
     {Second, Checkmate, 4},
     "Black (two) checkmated White (one)."},
    {"Resignation", script(Chess, "(none)"), kMater, {Second, Resign, 0}, "White (one) resigned."},
    {"IllegalMove",
     then({says("bestmove e1e3\n")}),
     kMater,
     {Second, IllegalMove, 2},
     "White (one) sent the illegal move \"e1e3\"."},
    {"BareBestmove",
     then({says("bestmove\n")}),
     kMater,
     {Second, IllegalMove, 2},
     "White (one) sent bestmove without a move."},
    {"Silence",
     then({says("info depth 1\n")}),
     kMater,
     {Second, Timeout, 2},
     "White (one) waited for input without sending bestmove."},
    {"UnfinishedLine",
     then({says("bestmove g2g4")}),
     kMater,
     {Second, Timeout, 2},
     "White (one) waited for input without sending bestmove (its last line had no line feed)."},
    {"LateAfterBestmove",
     then({ends(TurnEnd::Timeout, "bestmove g2g4\n")}),
     kMater,
     {Second, Timeout, 2},
     "White (one) used more than its 100 ms."},
    {"CrashAfterBestmove",
     then({ends(TurnEnd::Crash, "bestmove g2g4\n", "divided by zero")}),
     kMater,
     {Second, Crash, 2},
     "White (one) divided by zero."},
    {"Exit", then({ends(TurnEnd::Exit)}), kMater, {Second, Crash, 2}, "White (one) exited."},
    {"LeftoversAreForgotten",
     script(Chess, "", {says("bestmove f2f3\nbestmove a2a3\ninfo"), says("bestmove g2g4\n")}),
     kMater,
     {Second, Checkmate, 4},
     "Black (two) checkmated White (one)."},
    {"FirstMoverIsTriedFirst",
     {says(""), says("uciok\n"), says("")},
     {},
     {Second, NoHandshake, 0},
     "White (one) did not answer isready with readyok."},
    {"CrashAtStartUp",
     then({}),
     {ends(TurnEnd::Crash)},
     {First, NoHandshake, 0},
     "Black (two) crashed while starting."},
    {"LateHandshake",
     then({}),
     {says(""), ends(TurnEnd::Timeout, "uciok\n")},
     {First, NoHandshake, 0},
     "Black (two) used more than its 200 ms while answering uci."},
    {"ReplyAheadOfItsStep",
     {says("uciok\n"), says("")},
     {},
     {Second, NoHandshake, 0},
     "White (one) did not answer uci with uciok."},
    {"ReplySplitOverSteps",
     {says("uci"), says("ok\n")},
     {},
     {Second, NoHandshake, 0},
     "White (one) did not answer uci with uciok."},
    {"ArenaFailsInTheGame",
     then({kOutOfMemory}),
     kMater,
     {{}, Void, 2},
     "The game is void, as the arena failed while running White (one): The host is out of memory."},
    {"ArenaFailsBeforeTheGame",
     then({}),
     {kOutOfMemory},
     {{}, Void, 0},
     "The game is void, as the arena failed while running Black (two): The host is out of memory."},
});

using ScriptedGame = testing::TestWithParam<PlayCase>;

TEST_P(ScriptedGame, EndsAsRuled) {
  const auto& [name, first, second, expected, explanation] = GetParam();
  const Record record = play_scripts(settings_for(Chess), first, second);
  EXPECT_EQ(record.outcome, (Outcome{expected.winner, expected.reason}));
  EXPECT_EQ(record.moves.size(), expected.plies);
  EXPECT_EQ(record.explanation, explanation);
  EXPECT_EQ(record.failure.has_value(), expected.reason == Void);
}

INSTANTIATE_TEST_SUITE_P(Referee, ScriptedGame, testing::ValuesIn(kGames), kRowName);

TEST(Records, AgreeWhateverAFaultIsCalled) {
  const auto ending_in = [](const Turn& last) {
    return play_scripts(settings_for(Chess), then({last}), kMater);
  };
  const Record late = ending_in(ends(TurnEnd::Timeout));
  EXPECT_TRUE(records_agree(late, ending_in(ends(TurnEnd::Crash, "info\n", "trapped"))));
  EXPECT_FALSE(records_agree(late, ending_in(says("bestmove 0000\n"))));
  Record recounted = late;
  ++recounted.moves.back().usage.instructions;
  EXPECT_FALSE(records_agree(late, recounted));
}

Result<std::optional<GameKind>> detect(const Script& turns) {
  return detect_game([&] { return std::make_unique<ScriptedPlayer>(turns); });
}

TEST(DetectGame, GoesByTheHandshake) {
  EXPECT_EQ(detect(script(Chess, "")).value(), Chess);
  EXPECT_EQ(detect(script(Shogi, "")).value(), Shogi);
  EXPECT_EQ(detect({ends(TurnEnd::Exit)}).value(), std::nullopt);
  EXPECT_EQ(detect({kOutOfMemory}).error().code, "no_memory");
}

}  // namespace
}  // namespace drydock::referee
