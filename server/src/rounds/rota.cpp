#include "rounds/rota.h"

#include <algorithm>

namespace drydock::server {

Rota::Rota(std::size_t width, std::function<void()> await_turn)
    : await_turn_(std::move(await_turn)) {
  while (threads_.size() < width)
    threads_.emplace_back([this](const std::stop_token& stop) {
      while (const Task task = take(stop)) task();
    });
}

void Rota::add(Id round, Task task, Clock::duration delay) {
  const std::scoped_lock lock(mutex_);
  by_time_.emplace(Clock::now() + delay, std::pair(round, std::move(task)));
  ++additions_;
  has_changed_.notify_one();
}

void Rota::close() {
  for (std::jthread& thread : threads_) thread.request_stop();
  threads_.clear();
}

Rota::Task Rota::take(const std::stop_token& stop) {
  const std::scoped_lock first_in_line(choosing_);
  std::unique_lock lock(mutex_);
  for (line_up_what_is_due(); lines_.empty() && !stop.stop_requested(); line_up_what_is_due()) {
    const auto due =
        by_time_.empty() ? Clock::now() + std::chrono::hours(1) : by_time_.begin()->first;
    has_changed_.wait_until(lock, stop, due, [&, seen = additions_] { return additions_ != seen; });
  }
  if (stop.stop_requested()) return nullptr;
  lock.unlock();
  await_turn_();
  lock.lock();
  line_up_what_is_due();
  std::deque<Task>& tasks = lines_.front().tasks;
  Task task = std::move(tasks.front());
  tasks.pop_front();
  if (tasks.empty())
    lines_.pop_front();
  else
    lines_.splice(lines_.end(), lines_, lines_.begin());
  return task;
}

void Rota::line_up_what_is_due() {
  while (!by_time_.empty() && by_time_.begin()->first <= Clock::now()) {
    auto [round, task] = std::move(by_time_.extract(by_time_.begin()).mapped());
    const auto line = std::ranges::find(lines_, round, &Line::round);
    (line == lines_.end() ? lines_.emplace_back(round) : *line).tasks.push_back(std::move(task));
  }
}

}  // namespace drydock::server
