// What <mutex> lacks without threads. It has lock_guard, unique_lock and call_once.
#pragma once
#pragma clang system_header

#include <pthread.h>

#include <tuple>

namespace drydock_porting {

template <int kKind>
class Mutex {
 public:
  constexpr Mutex() noexcept = default;
  Mutex(const Mutex&) = delete;
  Mutex& operator=(const Mutex&) = delete;

  void lock() { pthread_mutex_lock(&state_); }
  void unlock() { pthread_mutex_unlock(&state_); }
  bool try_lock() { return pthread_mutex_trylock(&state_) == 0; }

 private:
  pthread_mutex_t state_ = {{{kKind}}};
};

// No holder can let go while another thread waits, so waiting would change nothing.
template <int kKind>
struct TimedMutex : Mutex<kKind> {
  template <typename Duration>
  bool try_lock_for(const Duration&) {
    return this->try_lock();
  }
  template <typename Time>
  bool try_lock_until(const Time&) {
    return this->try_lock();
  }
};

}  // namespace drydock_porting

namespace std {

class mutex : public drydock_porting::Mutex<PTHREAD_MUTEX_NORMAL> {};
class recursive_mutex : public drydock_porting::Mutex<PTHREAD_MUTEX_RECURSIVE> {};
class timed_mutex : public drydock_porting::TimedMutex<PTHREAD_MUTEX_NORMAL> {};
class recursive_timed_mutex : public drydock_porting::TimedMutex<PTHREAD_MUTEX_RECURSIVE> {};

template <typename... Locks>
void lock(Locks&... locks) {
  const int in_order[] = {0, (locks.lock(), 0)...};
}

#if __cplusplus >= 201703L
template <typename... Mutexes>
class scoped_lock {
 public:
  explicit scoped_lock(Mutexes&... mutexes) : held_(mutexes...) { std::lock(mutexes...); }
  explicit scoped_lock(adopt_lock_t, Mutexes&... mutexes) : held_(mutexes...) {}
  scoped_lock(const scoped_lock&) = delete;
  ~scoped_lock() {
    std::apply([](auto&... mutexes) { (mutexes.unlock(), ...); }, held_);
  }

 private:
  tuple<Mutexes&...> held_;
};
#endif

}  // namespace std
