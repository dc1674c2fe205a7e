// std::async, and the future that it returns.
#pragma once
#pragma clang system_header

#include <memory>
#include <thread>

namespace drydock_porting {

// Holds a task's result, which may be void.
template <typename Result>
struct Outcome {
  template <typename Call>
  void fill(Call& call) {
    value.reset(new Result(call()));
  }
  Result take() { return std::move(*value); }

  std::unique_ptr<Result> value;
};

template <>
struct Outcome<void> {
  template <typename Call>
  void fill(Call& call) {
    call();
  }
  void take() {}
};

}  // namespace drydock_porting

namespace std {

// There is no `deferred`, so that an engine which needs it is told by the compiler.
enum class launch { async };
enum class future_status { ready, timeout, deferred };

template <typename Result>
class future {
 public:
  future() = default;

  template <typename... Parts>
  explicit future(drydock_porting::Call<Parts...> call) : task_(new Task) {
    task_->worker =
        thread([task = task_.get(), call = std::move(call)]() mutable { task->fill(call); });
  }

  bool valid() const noexcept { return task_ != nullptr; }

  void wait() const {
    if (!valid()) drydock_fail("An empty std::future was used.");
    task_->finish();
  }

  // The task cannot be interrupted, so it is always ready afterwards.
  template <typename Duration>
  future_status wait_for(const Duration&) const {
    wait();
    return future_status::ready;
  }

  Result get() {
    wait();
    return unique_ptr<Task>(std::move(task_))->take();
  }

 private:
  struct Task : drydock_porting::Outcome<Result> {
    ~Task() { finish(); }

    void finish() {
      if (worker.joinable()) worker.join();
    }

    thread worker;
  };

  unique_ptr<Task> task_;
};

template <typename... Parts>
auto async(launch, Parts&&... parts) {
  auto call = drydock_porting::call_later(std::forward<Parts>(parts)...);
  return future<decltype(call())>(std::move(call));
}

template <typename Function, typename... Arguments,
          typename = enable_if_t<!is_same<decay_t<Function>, launch>::value>>
auto async(Function&& function, Arguments&&... arguments) {
  return std::async(launch::async, std::forward<Function>(function),
                    std::forward<Arguments>(arguments)...);
}

}  // namespace std
