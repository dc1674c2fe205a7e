// std::thread and std::this_thread, on the stand-ins of <pthread.h>.
#pragma once
#pragma clang system_header

#if __cplusplus < 201402L
#error "The porting kit's std::thread needs -std=c++14 or later."
#endif

#include <pthread.h>

#include <chrono>
#include <functional>
#include <memory>
#include <tuple>
#include <utility>

namespace drydock_porting {

// A call with its own copies of the arguments, to be made once.
template <typename... Parts>
struct Call {
  template <std::size_t... kIndices>
  auto make(std::index_sequence<kIndices...>) -> decltype(auto) {
    return std::__invoke(std::move(std::get<kIndices>(parts))...);
  }

  decltype(auto) operator()() { return make(std::index_sequence_for<Parts...>()); }

  std::tuple<Parts...> parts;
};

template <typename... Parts>
Call<std::decay_t<Parts>...> call_later(Parts&&... parts) {
  return {std::tuple<std::decay_t<Parts>...>(std::forward<Parts>(parts)...)};
}

}  // namespace drydock_porting

namespace std {

class thread {
 public:
  using id = pthread_t;
  using native_handle_type = pthread_t;

  thread() = default;
  thread(thread&& other) noexcept { swap(other); }

  template <typename Function, typename... Arguments,
            typename = enable_if_t<!is_same<decay_t<Function>, thread>::value>>
  explicit thread(Function&& function, Arguments&&... arguments) {
    start(drydock_porting::call_later(std::forward<Function>(function),
                                      std::forward<Arguments>(arguments)...));
  }

  thread& operator=(thread&& other) noexcept {
    thread(std::move(other)).swap(*this);
    return *this;
  }

  ~thread() {
    if (joinable()) drydock_fail("A std::thread was dropped without join() or detach().");
  }

  void swap(thread& other) noexcept { std::swap(handle_, other.handle_); }
  bool joinable() const noexcept { return handle_ != id(); }
  id get_id() const noexcept { return handle_; }
  native_handle_type native_handle() { return handle_; }
  void join() { pthread_join(release(), nullptr); }
  void detach() { pthread_detach(release()); }
  static unsigned hardware_concurrency() noexcept { return 1; }

 private:
  template <typename Call>
  void start(Call call) {
    const auto body = [](void* owned) -> void* {
      (*unique_ptr<Call>(static_cast<Call*>(owned)))();
      return nullptr;
    };
    if (pthread_create(&handle_, nullptr, body, new Call(std::move(call))) != 0) {
      drydock_fail("There is no memory left for a thread.");
    }
  }

  id release() {
    if (!joinable()) drydock_fail("join() or detach() was called on an empty std::thread.");
    return std::exchange(handle_, id());
  }

  id handle_ = id();
};

namespace this_thread {

inline thread::id get_id() noexcept { return pthread_self(); }
inline void yield() noexcept { sched_yield(); }

template <typename Duration>
void sleep_for(const Duration& duration) {
  const long long ns = chrono::duration_cast<chrono::nanoseconds>(duration).count();
  const timespec time = {ns / 1000000000, static_cast<long>(ns % 1000000000)};
  if (ns > 0) nanosleep(&time, nullptr);
}

template <typename Time>
void sleep_until(const Time& time) {
  this_thread::sleep_for(time - Time::clock::now());
}

}  // namespace this_thread
}  // namespace std
