// The starters' own rules and search, compiled natively and held against the referee.
#include <gtest/gtest.h>

#include "examples/chess.h"
#include "examples/shogi.h"
#include "random_mover.h"
#include "support.h"

namespace drydock::referee {
namespace {

template <typename Position>
std::vector<std::string> sorted_moves(const Position& position) {
  std::vector<std::string> texts;
  for (const auto move : position.moves()) {
    if (position.after(move)) texts.push_back(Position::spell(move));
  }
  std::ranges::sort(texts);
  return texts;
}

template <typename Position>
void expect_same_moves(GameKind kind) {
  for (int seed = 0; seed < 300; ++seed) {
    RandomMover mover(seed);
    Position position;
    for (Game game(kind); !game.outcome().is_over();) {
      auto expected = game.legal_moves();
      std::ranges::sort(expected);
      ASSERT_EQ(sorted_moves(position), expected) << game.position();
      game.play(mover.choose(game));
      position = position.after(Position::parse(game.moves().back())).value();
    }
  }
}

TEST(Starter, KnowsTheMovesOfChess) {
  expect_same_moves<starter::chess::Position>(GameKind::Chess);
}
TEST(Starter, KnowsTheMovesOfShogi) {
  expect_same_moves<starter::shogi::Position>(GameKind::Shogi);
}

TEST(Starter, FindsAMate) {
  using starter::chess::Position;
  Position position;
  for (const auto* move : {"f2f3", "e7e5", "g2g4"}) {
    position = position.after(Position::parse(move)).value();
  }
  starter::Search<Position> search({{position.key(), false}}, starter::Clock::time_point::max(), 0);
  EXPECT_EQ(Position::spell(search.best_move(position).value()), "d8h4");
}

}  // namespace
}  // namespace drydock::referee
