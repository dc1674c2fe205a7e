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

Cancellation Cancellation::on_demand() {
  Cancellation cancellation;
  cancellation.bell_ = std::make_shared<Descriptor>(make_bell());
  return cancellation;
}

Cancellation Cancellation::until(Clock::time_point deadline) const {
  Cancellation copy = *this;
  copy.deadline_ = std::min(deadline_, deadline);
  return copy;
}

void Cancellation::cancel() const {
  if (bell_) eventfd_write(bell_->get(), 1);
}

Result<bool> Cancellation::wait_for(std::span<pollfd> watched,
                                    std::chrono::milliseconds timeout) const {
  std::vector<pollfd> all(watched.size() + 2, {signal_bell, POLLIN, 0});
  std::ranges::copy(watched, all.begin());
  all.back().fd = bell_ ? bell_->get() : -1;
  const int ready = poll(all.data(), all.size(), static_cast<int>(timeout.count()));
  if (is_interrupted() || all.back().revents != 0) return interruption();
  if (Clock::now() > deadline_) return failure("too_slow", "It takes too long", "");
  if (ready < 0 && errno != EINTR) return system_failure("wait");
  std::copy_n(all.begin(), watched.size(), watched.begin());
  return ready > 0;
}

}  // namespace drydock
