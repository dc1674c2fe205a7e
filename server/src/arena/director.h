// The thread that runs the arena: it has engines compiled, starts games, takes their results,
// solves the ratings and keeps house. All that it knows is in the database, so it can be killed at
// any time.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "arena/fixtures.h"
#include "arena/live_games.h"
#include "arena/standings.h"
#include "drydock/worker/workers.h"

namespace drydock::server {

class Director {
 public:
  // `publish` gets the standings before this returns, and whenever they may have changed. `tidy` is
  // the housekeeping of the parts that are built on the arena.
  Director(const Arena& arena, LiveGames& live, std::unique_ptr<worker::Workers> workers,
           std::function<void(Standings)> publish, std::function<void(const Moment&)> tidy);

  // Returns when all that is due now has been done, and no result is waiting.
  void settle();
  // Starts nothing more, and stores the games that have ended.
  void stop();

 private:
  // What a worker has to report. It stays in the inbox until it has been stored.
  using News = std::function<void()>;

  void run(const std::stop_token& stop);
  void step(bool is_forced);
  void post(News news);
  bool take_news();
  void watch_disk();
  void store_results();
  void keep_house();
  void compile_next();
  void finish_compiling(const Entry& engine, const Result<>& built);
  void start_games();
  void submit(worker::Job job);
  Standings current_standings();

  const Arena& arena_;
  LiveGames& live_;
  std::function<void(Standings)> publish_;
  std::function<void(const Moment&)> tidy_;

  // Held for a whole step, and guards what follows it.
  std::mutex stepping_;
  RatingBook ratings_;
  std::set<std::string> running_;
  std::vector<PackedResult> results_;
  bool is_compiling_ = false;
  std::map<Id, Time> compile_retries_;
  std::uint64_t generation_ = 0;
  std::size_t width_ = 0;
  Time next_step_;
  Time house_kept_at_;
  Time swept_at_;
  bool was_paused_ = true;
  bool has_room_ = true;

  std::mutex posting_;
  std::condition_variable_any has_news_;
  std::deque<News> inbox_;

  // These two stop first, the thread before the workers.
  std::unique_ptr<worker::Workers> workers_;
  std::jthread thread_;
};

}  // namespace drydock::server
