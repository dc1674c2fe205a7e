#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace drydock::worker {

// Tasks that are still waiting when it is destroyed never run.
class Threads {
 public:
  // On Linux each thread has its own nice value, which the processes that it starts inherit.
  explicit Threads(std::size_t count, int added_nice = 0) {
    while (threads_.size() < count)
      threads_.emplace_back([this, added_nice](const std::stop_token& stop) {
        setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + added_nice);
        while (const auto task = take(stop)) task();
      });
  }

  std::size_t size() const { return threads_.size(); }

  void add(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    has_tasks_.notify_one();
  }

 private:
  std::function<void()> take(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    has_tasks_.wait(lock, stop, [this] { return !tasks_.empty(); });
    if (stop.stop_requested()) return nullptr;
    auto task = std::move(tasks_.front());
    tasks_.pop_front();
    return task;
  }

  std::mutex mutex_;
  std::condition_variable_any has_tasks_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::jthread> threads_;
};

}  // namespace drydock::worker
