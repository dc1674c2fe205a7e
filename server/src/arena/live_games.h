// The moves of the games in progress, for spectators. Nothing here is stored, or counts.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "drydock/referee/record.h"

namespace drydock::server {

class LiveGames {
 public:
  // Also for a game that starts again.
  void begin(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    moves_[id].clear();
    ++generation_;
  }

  // A report that comes twice, late or after a lost one is dropped.
  void add(const std::string& id, std::size_t ply, const referee::MoveRecord& move) {
    const std::scoped_lock lock(mutex_);
    const auto game = moves_.find(id);
    if (game == moves_.end() || game->second.size() != ply) return;
    game->second.push_back(move);
    ++generation_;
  }

  void end(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    moves_.erase(id);
    ++generation_;
  }

  std::vector<referee::MoveRecord> moves_of(const std::string& id) const {
    const std::scoped_lock lock(mutex_);
    const auto game = moves_.find(id);
    return game == moves_.end() ? std::vector<referee::MoveRecord>() : game->second;
  }

  // Grows with each change.
  std::uint64_t generation() const { return generation_; }

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::vector<referee::MoveRecord>> moves_;
  std::atomic<std::uint64_t> generation_ = 0;
};

}  // namespace drydock::server
