// A lock with one writer or many readers.
#pragma once
#pragma clang system_header

#include <mutex>

namespace std {

class shared_mutex {
 public:
  shared_mutex() = default;
  shared_mutex(const shared_mutex&) = delete;

  bool try_lock() {
    if (readers_ != 0) return false;
    readers_ = kWriting;
    return true;
  }

  bool try_lock_shared() {
    if (readers_ == kWriting) return false;
    ++readers_;
    return true;
  }

  void lock() {
    while (!try_lock()) drydock_wait_or_fail(DRYDOCK_LOCK_IS_HELD);
  }

  void lock_shared() {
    while (!try_lock_shared()) drydock_wait_or_fail(DRYDOCK_LOCK_IS_HELD);
  }

  void unlock() { readers_ = 0; }
  void unlock_shared() { --readers_; }

 private:
  static constexpr int kWriting = -1;
  int readers_ = 0;
};

template <typename Mutex>
class shared_lock {
 public:
  explicit shared_lock(Mutex& mutex) : mutex_(mutex) { lock(); }
  shared_lock(const shared_lock&) = delete;

  ~shared_lock() {
    if (is_held_) unlock();
  }

  void lock() {
    mutex_.lock_shared();
    is_held_ = true;
  }

  void unlock() {
    mutex_.unlock_shared();
    is_held_ = false;
  }

  bool owns_lock() const { return is_held_; }

 private:
  Mutex& mutex_;
  bool is_held_ = false;
};

}  // namespace std
