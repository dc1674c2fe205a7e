#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "drydock/worker/job.h"

namespace drydock::worker {

// The engines that were used last, by content hash. Reading and hashing a large one again for every
// move would take as long as all else that a visitor waits for.
class RecentEngines {
 public:
  using Held = std::shared_ptr<const BuiltEngine>;

  Held find(const std::string& hash) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(engines_, hash, &Entry::first);
    if (found == engines_.end()) return nullptr;
    engines_.splice(engines_.begin(), engines_, found);
    return found->second;
  }

  void keep(std::string hash, Held engine) {
    const std::scoped_lock lock(mutex_);
    engines_.emplace_front(std::move(hash), std::move(engine));
    if (engines_.size() > kMost) engines_.pop_back();
  }

  void forget_if(const auto& is_unwanted) {
    const std::scoped_lock lock(mutex_);
    engines_.remove_if([&](const Entry& entry) { return is_unwanted(entry.first); });
  }

 private:
  using Entry = std::pair<std::string, Held>;
  static constexpr std::size_t kMost = 16;

  std::mutex mutex_;
  std::list<Entry> engines_;
};

}  // namespace drydock::worker
