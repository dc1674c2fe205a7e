#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "drydock/system/environment.h"
#include "drydock/worker/workers.h"

namespace drydock::worker {
namespace {

// Tasks that are still waiting when it is destroyed never run.
class Threads {
 public:
  explicit Threads(std::size_t count) {
    while (threads_.size() < count)
      threads_.emplace_back([this](const std::stop_token& stop) {
        while (const auto task = take(stop)) task();
      });
  }

  std::size_t size() const { return threads_.size(); }

  void add(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    has_tasks_.notify_one();
  }

 private:
  std::function<void()> take(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    has_tasks_.wait(lock, stop, [this] { return !tasks_.empty(); });
    if (stop.stop_requested()) return nullptr;
    auto task = std::move(tasks_.front());
    tasks_.pop_front();
    return task;
  }

  std::mutex mutex_;
  std::condition_variable_any has_tasks_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::jthread> threads_;
};

class LocalWorkers final : public Workers {
 public:
  LocalWorkers(Blobs blobs, LocalWorkerOptions options)
      : blobs_(std::move(blobs)),
        options_(std::move(options)),
        players_(options_.width != 0 ? options_.width : usable_cores()) {}
  LocalWorkers(const LocalWorkers&) = delete;
  LocalWorkers& operator=(const LocalWorkers&) = delete;
  ~LocalWorkers() override { cancellation_.cancel(); }

  std::size_t width() const override { return players_.size(); }

  void submit(Job job, std::function<void(JobResult)> on_done) override {
    players_.add([this, job = std::move(job), on_done = std::move(on_done)] {
      on_done(run_job(job, std::bind_front(&LocalWorkers::build, this), cancellation_));
    });
  }

  void prepare(EngineRef engine, referee::GameKind game,
               std::function<void(Result<>)> on_done) override {
    builder_.add([this, engine = std::move(engine), game, on_done = std::move(on_done)] {
      on_done(build(engine, game).transform([](const BuiltEngine&) {}));
    });
  }

  void keep_only(const std::set<std::string>& engines) override {
    remove_others(options_.builds, engines);
  }

 private:
  // Each engine has a cache of its own, so that none of its code outlives it.
  Result<BuiltEngine> build(const EngineRef& ref, referee::GameKind game) const {
    const auto compiler =
        Cache::open(options_.builds / ref.content_hash()).and_then(Compiler::open);
    if (!compiler) return std::unexpected(compiler.error());
    auto engine = blobs_.load(ref);
    if (!engine) return std::unexpected(engine.error());
    auto cached = compiler->find(*engine, game);
    if (cached) return BuiltEngine{std::move(*engine), std::move(*cached)};
    const BuildOptions options{cancellation_};
    return (options_.tier == Tier::Best ? compiler->build_best(*engine, game, options)
                                        : compiler->build_quick(*engine, options))
        .transform([&](Build made) { return BuiltEngine{std::move(*engine), std::move(made)}; });
  }

  Blobs blobs_;
  LocalWorkerOptions options_;
  Cancellation cancellation_ = Cancellation::on_demand();
  Threads players_;
  Threads builder_{1};
};

}  // namespace

std::unique_ptr<Workers> start_local_workers(Blobs blobs, LocalWorkerOptions options) {
  return std::make_unique<LocalWorkers>(std::move(blobs), std::move(options));
}

}  // namespace drydock::worker
