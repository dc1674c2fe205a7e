#include "arena/moves.h"

#include <format>

namespace drydock::server {

referee::Game game_of(const referee::Record& record) {
  referee::Game game(record.settings.game);
  for (const referee::MoveRecord& move : record.moves) game.play(move.move);
  return game;
}

void add_move(referee::Game& game, const std::string& answer, referee::Record& record) {
  const referee::Side side = game.to_move();
  if (game.play(answer)) record.moves.push_back({side, answer, game.last_notation(), {}, {}});
}

worker::Job move_job(Sql& sql, const std::string& id, const Entry& engine,
                     const referee::Record& record) {
  const referee::GameSettings& settings = record.settings;
  const referee::Game game = game_of(record);
  worker::Job job{.id = std::format("{}-{}", id, record.moves.size()),
                  .wants = worker::Job::Wants::Move,
                  .game = settings.game,
                  .opening = game.moves(),
                  .seed = settings.seed};
  job.seats[game.to_move()] = {engine.name, contents_of(sql, engine), settings.movetime};
  job.seats[opponent_of(game.to_move())].movetime = settings.movetime;
  return job;
}

}  // namespace drydock::server
