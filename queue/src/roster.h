// The workers that a sender has heard from lately.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "broker.h"
#include "drydock/system/cancellation.h"

namespace drydock::queue {

// Any thread may use it.
class Roster {
 public:
  void hear(const Message& message);
  // Forgets those that have been silent for a lease.
  void expire();

  // How many games each plays at once. These leave out the workers of other versions.
  std::map<std::string, std::size_t> widths() const;
  std::size_t width() const;

 private:
  struct Member {
    // 0 for one of another version.
    std::size_t width = 0;
    Clock::time_point expires_at;
  };

  mutable std::mutex mutex_;
  std::map<std::string, Member> members_;
};

}  // namespace drydock::queue
