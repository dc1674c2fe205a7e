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

  explicit Rota(std::size_t width);

  // While it is delayed, a task holds neither a thread nor its round's turn.
  void add(Id round, Task task, Clock::duration delay = {});
  // Waits for the tasks that are running. No other will run.
  void close() { threads_.clear(); }

 private:
  struct Line {
    Id round;
    std::deque<Task> tasks = {};
  };

  Task take(const std::stop_token& stop);
  void line_up_what_is_due();

  std::mutex mutex_;
  std::condition_variable_any has_changed_;
  std::uint64_t additions_ = 0;
  std::multimap<Clock::time_point, std::pair<Id, Task>> by_time_;
  std::list<Line> lines_;
  std::vector<std::jthread> threads_;
};

}  // namespace drydock::server
