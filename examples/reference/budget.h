// How long a search goes on: for a number of positions, unless the clock runs out first.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>

#include "../search.h"
#include "level.h"

namespace reference {

using starter::Clock;

// The deadline's share of the move time. The rest covers reading the game and the positions
// between two looks at the clock, even at 1 ms.
constexpr int kPercentOfTimeAllowed = 60;

class Budget {
 public:
  Budget(const Level& level, Clock::time_point deadline, std::uint64_t random)
      : deadline_(deadline) {
    if (deadline == starter::kNoDeadline) return;
    const auto movetime = std::chrono::round<std::chrono::milliseconds>(
        (deadline - Clock::now()) * 100 / kPercentOfTimeAllowed);
    const std::int64_t usual =
        level.base_nodes + level.nodes_per_ms * std::clamp<std::int64_t>(movetime.count(), 1, 100);
    limit_ = usual * static_cast<std::int64_t>(900 + random % 201) / 1000;
  }

  // Counts a position; false when there is nothing left to pay for it.
  bool spend() {
    if (is_spent()) return false;
    // Reading the clock costs over 512 instructions.
    if (++nodes_ % 64 == 0 && Clock::now() >= deadline_) limit_ = nodes_;
    return true;
  }

  bool is_spent() const { return nodes_ >= limit_; }
  std::int64_t nodes() const { return nodes_; }

 private:
  Clock::time_point deadline_;
  std::int64_t limit_ = std::numeric_limits<std::int64_t>::max();
  std::int64_t nodes_ = 0;
};

}  // namespace reference
