// Playing one game between two engines.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "drydock/contract/player.h"
#include "drydock/referee/game.h"
#include "drydock/referee/record.h"

namespace drydock::referee {

// Takes a player that has not started through the turns before a game. The value is empty when it
// is ready, and otherwise says what it did wrong, to follow its name: "did not answer uci with
// uciok". An error is the arena's own failure.
Result<std::optional<std::string>> shake_hands(GameKind game, Player& player,
                                               Milliseconds limit = kSetupTime);

// The first of `games` whose handshake an engine completes. Each try needs a fresh player.
using PlayerFactory = std::function<Result<std::unique_ptr<Player>>()>;
Result<std::optional<GameKind>> detect_game(const PlayerFactory& start_player,
                                            std::span<const GameKind> games = kGameKinds);

// Called after each move, with the game as that move left it.
using MoveObserver = std::function<void(const Game&, const MoveRecord&)>;

// Plays on from the opening. Neither player may have started yet, and an illegal opening is void.
Record play_game(const GameSettings& settings, Player& first, Player& second,
                 const MoveObserver& observer = {});

// The same as far as one move, for which only the side to move is started. Unless that ends the
// game, the record is unfinished.
Record play_move(const GameSettings& settings, Player& first, Player& second);

}  // namespace drydock::referee
