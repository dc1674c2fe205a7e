#include <gmock/gmock.h>

#include <format>
#include <set>

#include "../aotc/scratch.h"
#include "drydock/match/openings.h"
#include "drydock/referee/game.h"

namespace drydock::match {
namespace {

using referee::GameKind;

struct BookCase {
  const char* name;
  std::string_view text;
  // Each opening and a semicolon, or a part of the error.
  std::string_view expected;
  GameKind game = GameKind::Chess;
};

constexpr auto kBooks = std::to_array<BookCase>({
    {"Pgn",
     "[Event \"a\"]\n[White \"x \"y\" z\"]\n\n1. e4 e5 2. Nf3 *\n\n[Event \"b\"]\n\n1.d4 1...d5 "
     "1/2-1/2\n",
     "e2e4 e7e5 g1f3;d2d4 d7d5;"},
    {"BomAndCrLf",
     "\xef\xbb\xbf[Event \"a\"]\r\n\r\n1. e4\r\ne5 *\r\n\xef\xbb\xbf[Event \"b\"]\r\n1. c4 *",
     "e2e4 e7e5;c2c4;"},
    {"OnlyCarriageReturns", "1. e4 e5\r1. d4\r", "e2e4 e7e5;d2d4;"},
    {"CommentsAndVariations",
     "% skip\n[Event \"a\"]\n{intro}\n1. e4! $1 {a (\n[%eval 1]\n1. x} (\n1. d4 {)} (1. c4)) e5?! "
     "; 1. a3 {\n2. Nf3+- *",
     "e2e4 e7e5 g1f3;"},
    {"Castling", "1. e4 e5 2. Ng1-f3 Nf6 3. Bc4 Bc5 4. 0-0 O-O 0-1",
     "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1 e8g8;"},
    {"EnPassantAndPromotion", "1. e4 a6 2. e5 d5 3. exd6 e.p. a5 4. dxc7 a4 5. cxb8N",
     "e2e4 a7a6 e4e5 d7d5 e5d6 a6a5 d6c7 a5a4 c7b8n;"},
    {"PgnWithPositions",
     "[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 9\"]\n\n9... Kd7 *\n[FEN \"4k3/8/8/8/8/8/8/Q3K3 w - - 0 "
     "1\"]\n\n[FEN \"startpos\"]\n1. e4",
     "4k3/8/8/8/8/8/8/R3K3 b - - 0 9 e8d7;4k3/8/8/8/8/8/8/Q3K3 w - - 0 1;e2e4;"},
    {"EpdAndFen",
     "# ours\n4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+; id \"a\";\n\n  4k3/8/8/8/8/8/8/R3K3  b - - 3 "
     "7;\n4k3/8/8/8/8/8/8/R3K3 w - -;",
     "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1;4k3/8/8/8/8/8/8/R3K3 b - - 3 7;4k3/8/8/8/8/8/8/R3K3 w - - 0 "
     "1;"},
    {"LinesOfMoves", "position startpos moves e2e4 e7e5\ng1f3 b8c6\nd4 Nf6\nstartpos\n",
     "e2e4 e7e5;g1f3 b8c6;d2d4 g8f6;;"},
    {"JoinedTsvFiles",
     "eco\tname\tpgn\r\nA00\tOne\t1. Nh3\r\neco\tname\tpgn\r\nB00\tTwo\t\"1. e4 a6\"\r\n",
     "g1h3;e2e4 a7a6;"},
    {"QuotedTsv", "\"name\"\t\"PGN\"\n\"a\"\t\"1. e4\"\n", "e2e4;"},
    {"AnEndedGameIsSkipped", "1. f3 e5 2. g4 Qh4#\n1. e4", "over;e2e4;"},
    {"Shogi",
     "startpos moves 7g7f 3c3d 8h2b+\nsfen 4k4/9/9/9/9/9/9/9/4K4 w 2Pb 12 moves "
     "B*5e\n4k4/9/9/9/9/9/9/9/4K4 b G",
     "7g7f 3c3d 8h2b+;4k4/9/9/9/9/9/9/9/4K4 w 2Pb 12 B*5e;4k4/9/9/9/9/9/9/9/4K4 b G 1;",
     GameKind::Shogi},
    {"IllegalMove", "[Event \"a\"]\n\n1. e4 e5\n2. Ke3 *", "line 4: \"Ke3\" is not"},
    {"AmbiguousMove", "1. e4\n1. Nf3 a6 2. d4 a5 3. Nd2", "line 2: \"Nd2\" is not"},
    {"BadPosition", "startpos\n\n4k3/8/8/8/8/8/8/8 w - -", "line 3: The FEN is not valid"},
    {"OpenComment", "[Event \"a\"]\n1. e4 {oops\n[Event \"b\"]\n1. d4 {x}",
     "line 2: A comment is not closed"},
    {"OpenVariation", "1. e4 (1. d4", "A variation is not closed"},
    {"BadTag", "[Event a]\n1. e4", "line 1: A tag"},
    {"AnotherGame", "startpos moves e2e4", "line 1: \"e2e4\" is not one legal move of shogi",
     GameKind::Shogi},
    {"Empty", "\n# nothing\n", "has no openings"},
    {"Utf16",
     std::string_view("\xff\xfe"
                      "1\0.\0",
                      6),
     "UTF-16"},
});

class Books : public ScratchTest, public testing::WithParamInterface<BookCase> {};

Result<std::string> text_of(const Book& book) {
  std::string all;
  for (std::size_t index = 0; index < book.size(); ++index) {
    const auto opening = book.at(index);
    if (!opening) return std::unexpected(opening.error());
    std::string text = *opening ? (*opening)->start.value_or("") : "over";
    for (const std::string& move : opening->value_or(Opening()).moves)
      text += (text.empty() ? "" : " ") + move;
    all += text + ';';
  }
  return all;
}

TEST_P(Books, AreReadAsPeopleWriteThem) {
  write_file(scratch / "book", GetParam().text).value();
  const auto text = Book::open(scratch / "book", GetParam().game).and_then(text_of);
  if (GetParam().expected.ends_with(';'))
    EXPECT_EQ(text ? *text : text.error().message, GetParam().expected);
  else
    EXPECT_THAT(text ? *text : text.error().message, testing::HasSubstr(GetParam().expected));
}

INSTANTIATE_TEST_SUITE_P(Match, Books, testing::ValuesIn(kBooks),
                         [](const auto& row) { return row.param.name; });

TEST(San, EveryMoveOfRandomGamesIsReadBack) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int games = 0; games < 40; ++games)
    for (referee::Game game(GameKind::Chess); !game.outcome().is_over();) {
      const auto position = std::get<referee::ChessHistory>(game.history()).positions.back();
      const auto moves = legal_moves(position);
      for (const auto& move : moves)
        ASSERT_EQ(parse_san(position, to_san(position, move)), move) << to_san(position, move);
      game.play(to_text(moves[random() % moves.size()]));
    }
}

using Drawing = ScratchTest;

TEST_F(Drawing, ABookIsUsedUpBeforeItRepeats) {
  write_file(scratch / "book", "e4\nd4\nf3 e5 g4 Qh4\nc4\n").value();
  Openings openings = Openings::from_book(scratch / "book", GameKind::Chess, 3).value();
  const std::array drawn{*openings.next(), *openings.next(), *openings.next()};
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), 3);
  EXPECT_EQ(*openings.next(), drawn[0]);
  EXPECT_EQ(openings.skipped(), 1);
}

TEST_F(Drawing, MadeUpOpeningsNeverRepeat) {
  for (const GameKind game : referee::kGameKinds) {
    Openings openings(game, 0);
    std::set<Opening> seen;
    while (seen.size() < 3000) ASSERT_TRUE(seen.insert(*openings.next()).second);
  }
}

}  // namespace
}  // namespace drydock::match
