// Records as JSON, PGN, KIF and CSA, and positions as diagrams.
#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "drydock/referee/diagram.h"
#include "support.h"

namespace drydock::referee {
namespace {

using enum GameKind;

Record short_chess_game() {
  return play_scripts(
      settings_for(Chess),
      script(Chess, "",
             {says("info depth 8 nodes 90 score cp -5\nbestmove g1f3\n"), says("bestmove 0000\n")}),
      script(Chess, "", {says("info score mate -\nbestmove d7d5\n")}));
}

Record short_shogi_game() {
  return play_scripts(settings_for(Shogi), script(Shogi, "7g7f 8h2b+ B*4e"),
                      script(Shogi, "3c3d 3a2b resign"));
}

TEST(Json, HasEveryField) {
  EXPECT_EQ(to_json(short_chess_game()).dump(1), nlohmann::ordered_json::parse(R"json({
    "format": "drydock-record/1", "rulesVersion": )json" + std::to_string(kRulesVersion) +
                                                                               R"json(,
    "game": "chess", "seed": 7, "movetime": 100,
    "players": {"black": {"name": "one", "sha256": "aa"}, "white": {"name": "two", "sha256": "bb"}},
    "moves": [
      {"move": "g1f3", "notation": "Nf3", "instructions": 80000000, "charged": 100000000,
       "timeMs": 2, "memoryBytes": 5242880, "docking": 20000000,
       "depth": 8, "nodes": 90, "evaluation": {"type": "cp", "value": -5}},
      {"move": "d7d5", "notation": "d5", "instructions": 80000000, "charged": 100000000,
       "timeMs": 2, "memoryBytes": 5242880, "docking": 20000000,
       "depth": null, "nodes": null, "evaluation": {"type": "mated", "value": null}}],
    "usage": {
      "black": {"instructions": 80000000, "charged": 100000000, "timeMs": 2,
                "memoryBytes": 5242880, "docking": 20000000},
      "white": {"instructions": 80000000, "charged": 100000000, "timeMs": 2,
                "memoryBytes": 5242880, "docking": 20000000}},
    "result": {"winner": "white", "reason": "resign", "plies": 2,
               "explanation": "White (one) resigned."}})json")
                                                     .dump(1));
}

TEST(Json, AddsUpEachSideBeforeRounding) {
  const auto usage = to_json(short_shogi_game())["usage"];
  EXPECT_EQ(usage["black"]["timeMs"].dump(), "7");
  EXPECT_EQ(usage["white"]["docking"].dump(), "40000000");
  EXPECT_EQ(usage["white"]["memoryBytes"].dump(), "5242880");
}

TEST(Json, KeepsWhatMadeAGameVoid) {
  const Record record = play_scripts(settings_for(Chess), script(Chess, "a2a3"),
                                     script(Chess, "", {failure("killed", "It died.", "Retry.")}));
  auto result = to_json(record)["result"];
  result.erase("explanation");
  EXPECT_EQ(result.dump(), R"({"winner":null,"reason":"void","plies":1,"side":"white",)"
                           R"("error":{"code":"killed","message":"It died."}})");
  EXPECT_TRUE(to_pgn(record).ends_with("*\n\n"));
}

TEST(Pgn, HasTagsMovesAndComments) {
  EXPECT_EQ(to_pgn(short_chess_game()), R"([Event "Drydock game"]
[Site "?"]
[Date "????.??.??"]
[Round "-"]
[White "one"]
[Black "two"]
[Result "0-1"]
[MoveTimeMs "100"]
[PlyCount "2"]
[Seed "7"]
[Termination "normal"]

1. Nf3 {-0.05/8 0.002s} 1... d5 {-M 0.002s} {White (one) resigned.} 0-1

)");
}

TEST(Kif, HasHeaderMovesAndEnding) {
  EXPECT_EQ(to_kif(short_shogi_game()), R"(#KIF version=2.0 encoding=UTF-8
手合割：平手
先手：one
後手：two
備考：Seed 7; 100 ms a move
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:00/00:00:00)
*0.002s
   2 ３四歩(33)   ( 0:00/00:00:00)
*0.002s
   3 ２二角成(88)   ( 0:00/00:00:00)
*0.002s
   4 同　銀(31)   ( 0:00/00:00:00)
*0.002s
   5 ４五角打   ( 0:00/00:00:00)
*0.002s
   6 投了
*Gote (two) resigned.
まで5手で先手の勝ち
)");
}

TEST(Csa, HasHeaderMovesAndEnding) {
  EXPECT_EQ(to_csa(short_shogi_game()),
            "'CSA encoding=UTF-8\nV2.2\nN+one\nN-two\n'Seed 7; 100 ms a move\nPI\n+\n"
            "+7776FU\nT0\n'0.002s\n-3334FU\nT0\n'0.002s\n+8822UM\nT0\n'0.002s\n"
            "-3122GI\nT0\n'0.002s\n+0045KA\nT0\n'0.002s\n%TORYO\n'Gote (two) resigned.\n");
}

TEST(Kifu, EndsWithAWordForTheSideToMove) {
  // Gote is to move.
  Record record = short_shogi_game();
  record.outcome = win_for(Side::Second, Reason::PerpetualCheck);
  EXPECT_TRUE(to_kif(record).contains("6 反則勝ち\n"));
  EXPECT_TRUE(to_csa(record).contains("\n%+ILLEGAL_ACTION\n"));
  record.outcome = win_for(Side::First, Reason::PerpetualCheck);
  EXPECT_TRUE(to_kif(record).contains("6 反則負け\n"));
  EXPECT_TRUE(to_csa(record).contains("\n%-ILLEGAL_ACTION\n"));
}

Record hostile_game(GameKind game) {
  const std::string junk = "}\x1b[2J\xff,%\"" + std::string(60'000, 'x');
  return play_scripts(settings_for(game, "\"]\\\n%}{,\xc0\r\n+7776FU"),
                      script(game, "", {says("bestmove " + junk + '\n')}), script(game, ""));
}

TEST(HostileText, LeavesEveryLinePrintableAndShort) {
  const Record chess = hostile_game(Chess);
  const Record shogi = hostile_game(Shogi);
  for (const std::string& text :
       {chess.explanation, to_json(chess).dump(1), to_pgn(chess), to_kif(shogi), to_csa(shogi)}) {
    for (const auto part : std::views::split(text, '\n')) {
      const std::string_view line(part);
      EXPECT_EQ(printable(line, 160), line);
      EXPECT_FALSE(line.starts_with("+7776FU"));
    }
  }
}

TEST(HostileText, StaysInsideItsTagOrComment) {
  const std::string pgn = to_pgn(hostile_game(Chess));
  EXPECT_TRUE(pgn.contains("[White \"\\\"]\\\\ %}{,\uFFFD  +7776FU\"]\n")) << pgn;
  const std::string moves = pgn.substr(pgn.find("\n\n"));
  EXPECT_EQ(std::ranges::count(moves, '}'), 1);
  EXPECT_EQ(moves.find_first_of("[%"), std::string::npos);
  EXPECT_FALSE(to_csa(hostile_game(Shogi)).contains(','));
}

TEST(Diagram, DrawsChessInAscii) {
  EXPECT_EQ(draw_position(game_after(Chess, "startpos", "e2e4"), DiagramStyle::Plain),
            "8  r  n  b  q  k  b  n  r\n"
            "7  p  p  p  p  p  p  p  p\n"
            "6  .  .  .  .  .  .  .  .\n"
            "5  .  .  .  .  .  .  .  .\n"
            "4  .  .  .  . [P] .  .  .\n"
            "3  .  .  .  .  .  .  .  .\n"
            "2  P  P  P  P  .  P  P  P\n"
            "1  R  N  B  Q  K  B  N  R\n"
            "   a  b  c  d  e  f  g  h\n");
}

TEST(Diagram, DrawsShogiWithItsHands) {
  const Game game = game_after(Shogi, "k8/9/4p4/4P4/9/9/9/9/8K b G2P", "5d5c+");
  EXPECT_EQ(draw_position(game, DiagramStyle::Plain),
            "Gote in hand: -\n"
            "a   k   .   .   .   .   .   .   .   .\n"
            "b   .   .   .   .   .   .   .   .   .\n"
            "c   .   .   .   . [+P]  .   .   .   .\n"
            "d   .   .   .   .   .   .   .   .   .\n"
            "e   .   .   .   .   .   .   .   .   .\n"
            "f   .   .   .   .   .   .   .   .   .\n"
            "g   .   .   .   .   .   .   .   .   .\n"
            "h   .   .   .   .   .   .   .   .   .\n"
            "i   .   .   .   .   .   .   .   .   K\n"
            "    9   8   7   6   5   4   3   2   1\n"
            "Sente in hand: G P3\n");
  EXPECT_TRUE(draw_position(game, DiagramStyle::Colour).ends_with("金 歩3\n"));
}

TEST(Diagram, HighlightsBothSquaresOfTheLastMove) {
  const std::string text =
      draw_position(game_after(Chess, "startpos", "g1f3"), DiagramStyle::Colour);
  EXPECT_TRUE(text.contains("48;5;107m ♞ \x1b[0m"));
  EXPECT_TRUE(text.contains("48;5;107m   \x1b[0m"));
  EXPECT_FALSE(draw_position(Game(Chess), DiagramStyle::Colour).contains("107m"));
}

}  // namespace
}  // namespace drydock::referee
