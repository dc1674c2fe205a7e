// Shares a few threads among rounds: each round that is waiting gets one task run, in rotation.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "drydock/system/cancellation.h"
#include "store/rows.h"

namespace drydock::server {

class Rota {
 public:
  using Task = std::function<void()>;

  // `await_turn` is called before each task is chosen, so that a wait in it favours no round.
  explicit Rota(std::size_t width, std::function<void()> await_turn = [] {});
  Rota(const Rota&) = delete;
  Rota& operator=(const Rota&) = delete;
  ~Rota() { close(); }

  // While it is delayed, a task holds neither a thread nor its round's turn.
  void add(Id round, Task task, Clock::duration delay = {});
  // Waits for the tasks that are running. No other will run.
  void close();

 private:
  struct Line {
    Id round;
    std::deque<Task> tasks = {};
  };

  Task take(const std::stop_token& stop);
  void line_up_what_is_due();

  std::function<void()> await_turn_;
  // Held by the one thread that will take the next task.
  std::mutex choosing_;
  std::mutex mutex_;
  std::condition_variable_any has_changed_;
  std::uint64_t additions_ = 0;
  std::multimap<Clock::time_point, std::pair<Id, Task>> by_time_;
  std::list<Line> lines_;
  std::vector<std::jthread> threads_;
};

}  // namespace drydock::server
