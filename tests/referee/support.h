// Players and helpers for the referee's tests.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "drydock/referee/play.h"
#include "drydock/referee/text.h"

namespace drydock::referee {

inline constexpr auto kRowName = [](const auto& row) { return std::string(row.param.name); };

inline std::vector<std::string> split(std::string_view text) {
  const auto words = words_of(text);
  return {words.begin(), words.end()};
}

inline Game game_after(GameKind kind, std::string_view start, std::string_view moves) {
  Game game = Game::from_position(kind, start).value();
  for (const std::string_view move : words_of(moves)) game.play(move);
  return game;
}

std::uint64_t perft_from(const auto& position, int depth) {
  const auto moves = legal_moves(position);
  if (depth == 1) return moves.size();
  std::uint64_t nodes = 0;
  for (const auto& move : moves) nodes += perft_from(after(position, move), depth - 1);
  return nodes;
}

inline std::uint64_t perft(const Game& game, int depth) {
  return std::visit(
      [&](const auto& history) { return perft_from(history.positions.back(), depth); },
      game.history());
}

using Script = std::vector<Result<Turn>>;

inline Turn says(std::string output) {
  return {TurnEnd::Waiting, std::move(output), 80'000'000, 100'000'000, 5 * kMiB, ""};
}

inline Turn ends(TurnEnd end, std::string output = "", std::string cause = "") {
  return {end, std::move(output), 0, 0, kMiB, std::move(cause)};
}

// A correct handshake, a turn for each of `moves`, and then `more`.
inline Script script(GameKind game, std::string_view moves, const Script& more = {}) {
  Script turns{says(""), says(game == GameKind::Chess ? "uciok\n" : "usiok\n"), says("readyok\n")};
  for (const std::string& move : split(moves)) turns.emplace_back(says("bestmove " + move + '\n'));
  turns.insert(turns.end(), more.begin(), more.end());
  return turns;
}

class ScriptedPlayer : public Player {
 public:
  explicit ScriptedPlayer(Script turns) : turns_(std::move(turns)) {}

  Result<Turn> take_turn(std::string_view input, Milliseconds limit) override {
    heard.emplace_back(input, limit.count());
    return turns_.at(heard.size() - 1);
  }

  using Heard = std::vector<std::pair<std::string, std::int64_t>>;
  Heard heard;

 private:
  Script turns_;
};

inline GameSettings settings_for(GameKind game, std::string first_name = "one") {
  return {game, 7, kDefaultMoveTime, {{std::move(first_name), "aa"}, {"two", "bb"}}};
}

inline Record play_scripts(const GameSettings& settings, Script first, Script second) {
  ScriptedPlayer one(std::move(first));
  ScriptedPlayer two(std::move(second));
  return play_game(settings, one, two);
}

}  // namespace drydock::referee
