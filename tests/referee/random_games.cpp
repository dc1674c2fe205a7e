// Plays seeded random games for other implementations of the rules to check.
//
//   random_games chess|shogi COUNT
//
// Prints a line of JSON for each game: its record, its exports, and for each position the FEN or
// SFEN and the sorted legal moves.
#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>
#include <span>

#include "random_mover.h"
#include "support.h"

namespace drydock::referee {
namespace {

// Plays both sides of `game`, which the caller keeps in step with the referee's.
class RandomPlayer : public Player {
 public:
  RandomPlayer(const Game& game, std::uint64_t seed) : game_(&game), mover_(seed) {}

  Result<Turn> take_turn(std::string_view input, Milliseconds) override {
    if (!input.starts_with("position")) return says("uciok\nusiok\nreadyok\n");
    return says("info depth 3 score cp -12\nbestmove " + mover_.choose(*game_) + '\n');
  }

 private:
  const Game* game_;
  RandomMover mover_;
};

nlohmann::ordered_json describe(const Game& game) {
  auto moves = game.legal_moves();
  std::ranges::sort(moves);
  std::string legal;
  for (const std::string& move : moves) legal += (legal.empty() ? "" : " ") + move;
  return {{"text", game.position()}, {"legal", legal}};
}

nlohmann::ordered_json random_game(GameKind kind, std::uint64_t seed) {
  Game game(kind);
  auto positions = nlohmann::ordered_json::array({describe(game)});
  RandomPlayer player(game, seed);
  const auto follow = [&](const Game&, const MoveRecord& move) {
    game.play(move.move);
    positions.push_back(describe(game));
  };
  const Record record =
      play_game(settings_for(kind, "a \"b\" \\ {c},+7776FU\n1. e4"), player, player, follow);

  nlohmann::ordered_json json{{"record", to_json(record)}, {"positions", std::move(positions)}};
  if (kind == GameKind::Chess) {
    json["pgn"] = to_pgn(record);
  } else {
    json["kif"] = to_kif(record);
    json["csa"] = to_csa(record);
  }
  return json;
}

}  // namespace
}  // namespace drydock::referee

int main(int count, char** arguments) try {
  using namespace drydock::referee;
  const std::vector<std::string_view> words(arguments, arguments + count);
  const GameKind kind = parse_game_kind(words.at(1)).value();
  const int games = drydock::parse_count(words.at(2), 1'000'000).value();
  for (int seed = 0; seed < games; ++seed) std::cout << random_game(kind, seed).dump() << '\n';
} catch (const std::exception& error) {
  std::cerr << "usage: random_games chess|shogi COUNT (" << error.what() << ")\n";
  return 2;
}
