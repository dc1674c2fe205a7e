// Keeps what a player was asked and what it did, which is all that is needed to do it again.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/contract/player.h"

namespace drydock::diagnosis {

struct SeenTurn {
  std::string input;
  Milliseconds limit;
  Turn turn;
};

class Witness final : public Player {
 public:
  explicit Witness(Player& player) : player_(player) {}

  Result<Turn> take_turn(std::string_view input, Milliseconds limit) override;
  const std::vector<SeenTurn>& turns() const { return turns_; }

 private:
  Player& player_;
  std::vector<SeenTurn> turns_;
};

// Gives a player that has not started the same inputs and limits, and returns its last turn.
Result<Turn> repeat(std::span<const SeenTurn> turns, Player& player);

// The last 4 KiB of standard error, over all the turns.
std::string last_errors(std::span<const SeenTurn> turns);

std::string_view name_of(TurnEnd end);
// As `drydock run` gives a turn.
nlohmann::ordered_json to_json(const SeenTurn& seen);

}  // namespace drydock::diagnosis
