// An engine's own time: what it may still spend this turn, and what its clocks show.
#pragma once

#include <cstdint>

#include "drydock/contract/time.h"

namespace drydock {

class Meter {
 public:
  // The engine's code counts `fuel` down.
  explicit Meter(std::int64_t& fuel) : fuel_(fuel) {}

  void begin_turn(DockingWeight weight, Milliseconds limit) {
    earlier_ += charged();
    weight_ = weight;
    fuel_ = budget_ = static_cast<std::int64_t>(weight.budget_for(limit));
  }

  void spend(std::uint64_t instructions) { fuel_ -= static_cast<std::int64_t>(instructions); }

  void wait(std::uint64_t nanoseconds) {
    // Any wait this long is late, and a longer one would overflow.
    constexpr std::uint64_t kTooLong = 2 * std::chrono::nanoseconds(kMaxMoveTime).count();
    spend(weight_.instructions_for_wait(std::min(nanoseconds, kTooLong)));
  }

  bool is_late() const { return fuel_ < 0; }
  std::uint64_t instructions() const { return budget_ == 0 ? 0 : budget_ - fuel_; }
  // What the turn has used when the engine's own count shows `fuel`.
  std::uint64_t instructions_at(std::int64_t fuel) const { return budget_ - fuel; }
  std::uint64_t charged() const { return weight_.charge_for(instructions()); }
  std::uint64_t memory_bytes() const { return weight_.memory_bytes(); }
  std::uint64_t nanoseconds() const { return (earlier_ + charged()) / kInstructionsPerNanosecond; }

 private:
  std::int64_t& fuel_;
  DockingWeight weight_{0};
  std::int64_t budget_ = 0;
  std::uint64_t earlier_ = 0;
};

}  // namespace drydock
