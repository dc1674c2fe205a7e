// The games of rounds while they are played. A move is made in memory, on a thread of the player's
// own rota; the database hears only of a game's end, since a restart stops its round anyway.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "arena/engine_turns.h"
#include "rounds/entry.h"
#include "rounds/rota.h"

namespace drydock::server {

class Tables {
 public:
  // A game as it stands.
  struct Sight {
    referee::Record record;
    std::string glance;
    int failed_calls = 0;
  };
  using Sights = std::map<int, std::shared_ptr<const Sight>>;

  // `turns` must be closed before this is destroyed.
  Tables(const Arena& arena, RoundSupplies supplies, EngineTurns& turns, std::size_t engine_width);
  Tables(const Tables&) = delete;
  Tables& operator=(const Tables&) = delete;
  ~Tables();

  const RoundSupplies& supplies() const { return supplies_; }
  // Gives the round's id.
  Answer<std::string> start(const RoundRequest& request);
  // By the games' numbers. A game leaves it only once the database has its end.
  Sights sights_of(const std::string& round) const;

 private:
  struct Table;
  using Held = std::shared_ptr<Table>;

  static std::vector<Held> admit(const Moment& at);
  void go_on(const Held& table, Clock::duration delay = {});
  void step(const Held& table);
  // This gives the pause before the next step.
  Clock::duration ask_model(Table& table, const std::string& name);
  void ask_engine(Table& table, Id id);
  void finish(const Held& table);

  const Arena& arena_;
  RoundSupplies supplies_;
  EngineTurns& turns_;
  Cancellation cancellation_ = Cancellation::on_demand();
  mutable std::mutex watching_;
  std::map<std::string, Sights> sights_;
  // By a model's name. The engines share the one with no name.
  std::map<std::string, Rota> rotas_;
  // Stores the games that have ended, so that no player waits for the disk.
  Rota clerk_{1};
};

}  // namespace drydock::server
