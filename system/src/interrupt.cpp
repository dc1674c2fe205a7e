#include "drydock/system/interrupt.h"

#include <sys/eventfd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <vector>

#include "drydock/system/file.h"

namespace drydock {
namespace {

std::atomic<int> caught_signal = 0;
// A signal reaches one thread; this stays readable and so wakes the others.
int alarm_bell = -1;

void note_signal(int number) {
  caught_signal = number;
  eventfd_write(alarm_bell, 1);
}

}  // namespace

void catch_interrupts() {
  alarm_bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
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
  return failure("interrupted", "Interrupted", "Nothing was left half done; run it again.");
}

void pass_on_interrupt() {
  if (!is_interrupted()) return;
  std::signal(caught_signal, SIG_DFL);
  std::raise(caught_signal);
}

Result<bool> wait_for(std::span<pollfd> watched, std::chrono::milliseconds timeout) {
  std::vector<pollfd> all(watched.begin(), watched.end());
  all.push_back({alarm_bell, POLLIN, 0});
  const int ready = poll(all.data(), all.size(), static_cast<int>(timeout.count()));
  if (is_interrupted()) return interruption();
  if (ready < 0 && errno != EINTR) return system_failure("wait");
  std::copy_n(all.begin(), watched.size(), watched.begin());
  return ready > 0;
}

}  // namespace drydock
