// A wait runs the queued threads until one of them notifies.
#pragma once
#pragma clang system_header

#include <mutex>
#include <thread>

namespace std {

enum class cv_status { no_timeout, timeout };

class condition_variable_any {
 public:
  condition_variable_any() = default;
  condition_variable_any(const condition_variable_any&) = delete;

  void notify_one() noexcept { pthread_cond_signal(&state_); }
  void notify_all() noexcept { pthread_cond_broadcast(&state_); }

  template <typename Lock>
  void wait(Lock& lock) {
    lock.unlock();
    if (!drydock_gets_signal(&state_)) drydock_fail(DRYDOCK_WAITS_FOREVER);
    lock.lock();
  }

  template <typename Lock, typename Predicate>
  void wait(Lock& lock, Predicate is_ready) {
    while (!is_ready()) wait(lock);
  }

  template <typename Lock, typename Time>
  cv_status wait_until(Lock& lock, const Time& deadline) {
    lock.unlock();
    const bool is_notified = drydock_gets_signal(&state_);
    if (!is_notified) this_thread::sleep_until(deadline);
    lock.lock();
    return is_notified ? cv_status::no_timeout : cv_status::timeout;
  }

  template <typename Lock, typename Time, typename Predicate>
  bool wait_until(Lock& lock, const Time& deadline, Predicate is_ready) {
    while (!is_ready()) {
      if (wait_until(lock, deadline) == cv_status::timeout) return is_ready();
    }
    return true;
  }

  template <typename Lock, typename Duration, typename... Predicate>
  auto wait_for(Lock& lock, const Duration& duration, Predicate... is_ready) {
    return wait_until(lock, chrono::steady_clock::now() + duration, is_ready...);
  }

 private:
  pthread_cond_t state_ = PTHREAD_COND_INITIALIZER;
};

class condition_variable : public condition_variable_any {};

}  // namespace std
