#include "drydock/system/cancellation.h"

#include <sys/eventfd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <vector>

namespace drydock {
namespace {

std::atomic<int> caught_signal = 0;
// A signal reaches one thread; this stays readable and so wakes the others.
int signal_bell = -1;

int make_bell() { return eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK); }

void note_signal(int number) {
  caught_signal = number;
  eventfd_write(signal_bell, 1);
}

}  // namespace

void catch_interrupts() {
  signal_bell = make_bell();
  // Were it ignored, as some callers leave it, no child's exit status would reach us.
  std::signal(SIGCHLD, SIG_DFL);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    // As under nohup.
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;
    action = {};
    action.sa_handler = note_signal;
    sigaction(number, &action, nullptr);
  }
}

bool is_interrupted() { return caught_signal != 0; }

std::unexpected<Error> interruption() {
  return failure("interrupted", "Interrupted", "Nothing was left half done.");
}

void pass_on_interrupt() {
  if (!is_interrupted()) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

struct Cancellation::Bell {
  Descriptor descriptor{make_bell()};
  std::atomic<bool> has_rung = false;
};

Cancellation Cancellation::on_demand() {
  Cancellation cancellation;
  cancellation.bell_ = std::make_shared<Bell>();
  return cancellation;
}

Cancellation Cancellation::until(Clock::time_point deadline) const {
  Cancellation copy = *this;
  copy.deadline_ = std::min(deadline_, deadline);
  return copy;
}

void Cancellation::cancel() const {
  if (!bell_) return;
  bell_->has_rung = true;
  eventfd_write(bell_->descriptor.get(), 1);
}

Result<> Cancellation::check() const {
  if (is_interrupted() || (bell_ && bell_->has_rung)) return interruption();
  if (deadline_ != Clock::time_point::max() && Clock::now() > deadline_)
    return failure("too_slow", "It takes too long", "");
  return {};
}

Result<bool> Cancellation::wait_for(std::span<pollfd> watched,
                                    std::chrono::milliseconds timeout) const {
  std::vector<pollfd> all(watched.size() + 2, {signal_bell, POLLIN, 0});
  std::ranges::copy(watched, all.begin());
  all.back().fd = bell_ ? bell_->descriptor.get() : -1;
  const int ready = poll(all.data(), all.size(), static_cast<int>(timeout.count()));
  if (auto wanted = check(); !wanted) return std::unexpected(wanted.error());
  if (ready < 0 && errno != EINTR) return system_failure("wait");
  std::copy_n(all.begin(), watched.size(), watched.begin());
  return ready > 0;
}

}  // namespace drydock
