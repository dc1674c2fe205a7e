// The metrics that are read when someone asks, and need no counting as things happen.
#pragma once

#include <mutex>

#include "arena/engine_turns.h"
#include "operating/metrics.h"
#include "rounds/tables.h"

namespace drydock::server {

class Readings {
 public:
  Readings(const Arena& arena, const worker::Workers& workers, EngineTurns& turns,
           const Tables& tables);

  std::string text();

 private:
  void count_new_games(Sql& sql);
  void read_rounds(Sql& sql, Metrics& now) const;

  const Arena& arena_;
  const worker::Workers& workers_;
  EngineTurns& turns_;
  const Tables& tables_;
  Time started_at_;

  // Games are counted from their rows, so one whose transaction was undone is not.
  std::mutex counting_;
  Metrics games_;
  Time counted_until_;
};

}  // namespace drydock::server
