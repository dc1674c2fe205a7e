// The moves that people and rounds wait for. Networks take turns, so one with many games cannot
// hold up the others. Nothing here is stored: a game that awaits its engine asks again whenever it
// is read.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <string>

#include "arena/visitors.h"
#include "drydock/worker/workers.h"

namespace drydock::server {

// None of it may be called within a transaction.
class EngineTurns {
 public:
  enum class Stage : std::uint8_t { Compiling, Queued, Thinking };
  struct Place {
    Stage stage = Stage::Thinking;
    // In the queue.
    std::size_t ahead = 0;

    bool operator==(const Place&) const = default;
  };

  // `workers` must last until `close`, and be destroyed before this is.
  EngineTurns(const Arena& arena, worker::Workers& workers) : arena_(arena), workers_(workers) {}

  Answer<> check_room();
  std::int64_t count(Stage stage);
  // Sees to it that the engine moves, in a game that awaits it.
  Place ask(const Visit& visit);
  // Returns as soon as the engine has moved, and otherwise now and then.
  void wait(const Visit& visit);
  // For a game that has ended.
  void withdraw(const Visit& visit);
  // One move of a round's game. All rounds together take their turns as one network does. Empty
  // once this is closed.
  std::optional<referee::Record> await(const worker::Job& job);
  // Ends every wait, and starts no more jobs.
  void close();
  bool is_closed();

 private:
  struct Turn {
    std::string game;
    std::string network;
    worker::Job job;
    // Called without the lock, before the turn is removed.
    std::function<void(const referee::Record&)> on_done;
    // A network has one turn in each lap.
    std::uint64_t lap = 0;
    Stage stage = Stage::Queued;
    bool was_prepared = false;
    int failures = 0;
  };
  using Turns = std::list<Turn>;

  void take(const std::string& game, std::size_t ply, const referee::Record& result);
  void store(const std::string& id, std::size_t ply, const referee::Record& result) const;

  // These need the lock.
  Turns::iterator find(const std::string& game, std::size_t ply);
  std::optional<Place> place_of(const Visit& visit);
  void enqueue(const Visit& visit);
  void line_up(Turn turn);
  bool try_again(Turn& turn, const Error& error);
  void dispatch();

  const Arena& arena_;
  worker::Workers& workers_;
  std::mutex mutex_;
  std::condition_variable has_changed_;
  Turns turns_;
  std::uint64_t lap_ = 0;
  bool is_closed_ = false;
};

}  // namespace drydock::server
