#include "drydock/system/environment.h"
#include "drydock/worker/workers.h"
#include "threads.h"

namespace drydock::worker {
namespace {

class JobThreads final : public JobQueue {
 public:
  JobThreads(EngineSource source, std::size_t width)
      : source_(std::move(source)), threads_(width != 0 ? width : usable_cores()) {}
  JobThreads(const JobThreads&) = delete;
  JobThreads& operator=(const JobThreads&) = delete;
  ~JobThreads() override { cancellation_.cancel(); }

  std::size_t width() const override { return threads_.size(); }

  void submit(Job job, std::function<void(JobResult)> on_done) override {
    threads_.add([this, job = std::move(job), on_done = std::move(on_done)] {
      on_done(run_job(job, source_, cancellation_));
    });
  }

 private:
  EngineSource source_;
  Cancellation cancellation_ = Cancellation::on_demand();
  Threads threads_;
};

class LocalWorkers final : public Workers {
 public:
  LocalWorkers(Blobs blobs, LocalWorkerOptions options)
      : blobs_(std::move(blobs)),
        options_(std::move(options)),
        players_(std::bind_front(&LocalWorkers::build, this), options_.width) {}
  LocalWorkers(const LocalWorkers&) = delete;
  LocalWorkers& operator=(const LocalWorkers&) = delete;
  ~LocalWorkers() override { cancellation_.cancel(); }

  std::size_t width() const override { return players_.width(); }

  void submit(Job job, std::function<void(JobResult)> on_done) override {
    players_.submit(std::move(job), std::move(on_done));
  }

  void prepare(EngineRef engine, referee::GameKind game,
               std::function<void(Result<>)> on_done) override {
    builder_.add([this, engine = std::move(engine), game, on_done = std::move(on_done)] {
      on_done(build(engine, game).transform([](const auto&) {}));
    });
  }

  void keep_only(const std::set<std::string>& engines) override {
    remove_others(options_.builds, engines);
  }

 private:
  // Each engine has a cache of its own, so that none of its code outlives it.
  Result<std::shared_ptr<const BuiltEngine>> build(const EngineRef& ref,
                                                   referee::GameKind game) const {
    const auto compiler =
        Cache::open(options_.builds / ref.content_hash()).and_then(Compiler::open);
    if (!compiler) return std::unexpected(compiler.error());
    auto engine = blobs_.load(ref);
    if (!engine) return std::unexpected(engine.error());
    const auto with_engine = [&](Build made) {
      return std::make_shared<const BuiltEngine>(std::move(*engine), std::move(made));
    };
    if (auto cached = compiler->find(*engine, game)) return with_engine(std::move(*cached));
    const BuildOptions options{cancellation_};
    return (options_.tier == Tier::Best ? compiler->build_best(*engine, game, options)
                                        : compiler->build_quick(*engine, options))
        .transform(with_engine);
  }

  Blobs blobs_;
  LocalWorkerOptions options_;
  Cancellation cancellation_ = Cancellation::on_demand();
  JobThreads players_;
  Threads builder_{1};
};

}  // namespace

std::unique_ptr<JobQueue> start_job_threads(EngineSource source, std::size_t width) {
  return std::make_unique<JobThreads>(std::move(source), width);
}

std::unique_ptr<Workers> start_local_workers(Blobs blobs, LocalWorkerOptions options) {
  return std::make_unique<LocalWorkers>(std::move(blobs), std::move(options));
}

}  // namespace drydock::worker
