// Ctrl-C, and work that is no longer wanted, as an ordinary error. Destructors then stop children
// and remove unfinished files.
#pragma once

#include <poll.h>

#include <chrono>
#include <memory>
#include <span>

#include "drydock/system/file.h"

namespace drydock {

using Clock = std::chrono::steady_clock;

// From here on SIGINT, SIGTERM and SIGHUP end every wait with `interruption()`.
void catch_interrupts();

bool is_interrupted();
std::unexpected<Error> interruption();

// If a signal was caught, ends the process by it, which is how a shell learns to stop its script.
void pass_on_interrupt();

// Copies share their state, and any thread may use one.
class Cancellation {
 public:
  // One that only a signal sets off.
  Cancellation() = default;
  // One that `cancel` sets off too.
  static Cancellation on_demand();

  // A copy whose waits also end, with the code `too_slow`, once `deadline` has passed.
  Cancellation until(Clock::time_point deadline) const;

  void cancel() const;
  // The error that a wait would end with now. It makes no system call.
  Result<> check() const;
  // Waits as poll does, and returns whether anything is ready.
  Result<bool> wait_for(std::span<pollfd> watched, std::chrono::milliseconds timeout) const;

 private:
  struct Bell;

  std::shared_ptr<Bell> bell_;
  Clock::time_point deadline_ = Clock::time_point::max();
};

}  // namespace drydock
