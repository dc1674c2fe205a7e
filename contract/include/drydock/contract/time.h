// Virtual time: instructions, weighed by the docking fee.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "drydock/contract/limits.h"

namespace drydock {

using Milliseconds = std::chrono::milliseconds;

inline constexpr std::uint64_t kInstructionsPerNanosecond = 40;
inline constexpr std::uint64_t kInstructionsPerMillisecond = 1'000'000 * kInstructionsPerNanosecond;
// The currency in which fees are shown.
inline constexpr std::uint64_t kInstructionsPerCyc = 1'000'000;

inline constexpr Milliseconds kDefaultMoveTime{100};
// For start-up and for each reply before the game.
inline constexpr Milliseconds kSetupTime{200};
// Keeps every count of a turn below 2^53, where JSON numbers are exact.
inline constexpr Milliseconds kMaxMoveTime{100'000'000};

// How heavy an instruction is for an engine of a given size.
class DockingWeight {
 public:
  // `bytes` is linear memory, data files and the code part together.
  constexpr explicit DockingWeight(std::uint64_t bytes)
      : units_((bytes + kPageBytes - 1) / kPageBytes) {}

  constexpr std::uint64_t memory_bytes() const { return units_ * kPageBytes; }

  constexpr std::uint64_t charge_for(std::uint64_t instructions) const {
    return instructions * weight() / kUnweighted;
  }

  // The most instructions that are not late.
  constexpr std::uint64_t budget_for(Milliseconds limit) const {
    const auto most = static_cast<std::uint64_t>(limit.count()) * kInstructionsPerMillisecond;
    return ((most + 1) * kUnweighted - 1) / weight();
  }

  constexpr std::uint64_t instructions_for_wait(std::uint64_t nanoseconds) const {
    return (nanoseconds * kInstructionsPerNanosecond * kUnweighted + weight() - 1) / weight();
  }

  // The share of a turn that goes to the fee, from 0 to 1.
  constexpr double fee_share() const {
    return 1 - static_cast<double>(kUnweighted) / static_cast<double>(weight());
  }

 private:
  static constexpr std::uint64_t kUnweighted = 272;

  constexpr std::uint64_t weight() const { return std::max(kUnweighted, 256 + units_); }

  std::uint64_t units_;
};

}  // namespace drydock
