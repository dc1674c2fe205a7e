#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "api/http.h"
#include "drydock/contract/limits.h"

namespace drydock::server {

class ReplyCache {
 public:
  struct Kept {
    Reply reply;
    // Tells whether the arena has changed since the reply was made.
    std::uint64_t generation;
    Time expires_at;
  };

  std::optional<Kept> find(const std::string& key, Time now) {
    const std::scoped_lock lock(mutex_);
    const auto found = replies_.find(key);
    if (found == replies_.end() || now >= found->second.expires_at) return {};
    return found->second;
  }

  // When it is full it starts afresh, which costs each reader one miss.
  void keep(const std::string& key, Kept kept, Time now) {
    const std::scoped_lock lock(mutex_);
    if (abs(now - swept_at_) >= kSweepInterval) sweep(now);
    if (const auto old = replies_.find(key); old != replies_.end())
      bytes_ -= size_of(key, old->second);
    if (bytes_ > kMostBytes) {
      replies_.clear();
      bytes_ = 0;
    }
    bytes_ += size_of(key, kept);
    replies_.insert_or_assign(key, std::move(kept));
  }

 private:
  static constexpr std::size_t kMostBytes = 64 * kMiB;
  static constexpr std::chrono::seconds kSweepInterval{10};

  static std::size_t size_of(const std::string& key, const Kept& kept) {
    return key.size() + kept.reply.body->plain().size() + kKiB;
  }

  // Most replies, such as a game's record, are never asked for again.
  void sweep(Time now) {
    std::erase_if(replies_, [&](const auto& entry) {
      const bool has_expired = now >= entry.second.expires_at;
      if (has_expired) bytes_ -= size_of(entry.first, entry.second);
      return has_expired;
    });
    swept_at_ = now;
  }

  std::mutex mutex_;
  std::unordered_map<std::string, Kept> replies_;
  std::size_t bytes_ = 0;
  Time swept_at_;
};

}  // namespace drydock::server
