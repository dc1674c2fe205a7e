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
  void keep(const std::string& key, Kept kept) {
    const auto size_of = [&](const Kept& one) {
      return key.size() + one.reply.body->plain().size() + kKiB;
    };
    const std::scoped_lock lock(mutex_);
    if (const auto old = replies_.find(key); old != replies_.end()) bytes_ -= size_of(old->second);
    if (bytes_ > kMostBytes) {
      replies_.clear();
      bytes_ = 0;
    }
    bytes_ += size_of(kept);
    replies_.insert_or_assign(key, std::move(kept));
  }

 private:
  static constexpr std::size_t kMostBytes = 64 * kMiB;

  std::mutex mutex_;
  std::unordered_map<std::string, Kept> replies_;
  std::size_t bytes_ = 0;
};

}  // namespace drydock::server
