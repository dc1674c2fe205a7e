#pragma once

#include <deque>
#include <format>
#include <mutex>
#include <string>
#include <unordered_map>

#include "drydock/server/config.h"
#include "refusal.h"

namespace drydock::server {

// So many requests from each source in any minute. Those that it refuses do not count.
class Throttle {
 public:
  Throttle(std::int64_t per_minute, std::string_view what) : per_minute_(per_minute), what_(what) {}

  Answer<> take(const std::string& source, Time now) {
    if (per_minute_ == kUnlimited) return {};
    const auto is_past = [&](Time time) { return abs(now - time) >= kWindow; };
    const std::scoped_lock lock(mutex_);
    if (is_past(tidied_at_)) {
      std::erase_if(times_, [&](const auto& entry) { return is_past(entry.second.back()); });
      tidied_at_ = now;
    }
    std::deque<Time>& times = times_[source];
    while (!times.empty() && is_past(times.front())) times.pop_front();
    if (std::ssize(times) >= per_minute_)
      return refuse("rate_limited",
                    std::format("A network may make {} {} a minute", per_minute_, what_),
                    times.front() + kWindow - now);
    times.push_back(now);
    return {};
  }

 private:
  static constexpr std::chrono::minutes kWindow{1};

  std::int64_t per_minute_;
  std::string_view what_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::deque<Time>> times_;
  Time tidied_at_;
};

}  // namespace drydock::server
