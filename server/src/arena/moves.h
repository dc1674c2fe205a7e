// Games from the standard start that the arena plays a move at a time: people's, and rounds'.
#pragma once

#include <string>

#include "drydock/referee/game.h"
#include "store/rows.h"

namespace drydock::server {

referee::Game game_of(const referee::Record& record);
// Gives `answer` to the game, and records the move if it was one.
void add_move(referee::Game& game, const std::string& answer, referee::Record& record);
// For the engine's next move in the game `id`.
worker::Job move_job(Sql& sql, const std::string& id, const Entry& engine,
                     const referee::Record& record);

}  // namespace drydock::server
