#include "drydock/system/environment.h"
#include "drydock/worker/recent_engines.h"
#include "drydock/worker/threads.h"
#include "drydock/worker/workers.h"

namespace drydock::worker {
namespace {

class JobThreads final : public JobQueue {
 public:
  JobThreads(EngineSource source, std::size_t width, int added_nice = 0)
      : source_(std::move(source)), threads_(width != 0 ? width : usable_cores(), added_nice) {}
  JobThreads(const JobThreads&) = delete;
  JobThreads& operator=(const JobThreads&) = delete;
  ~JobThreads() override { cancellation_.cancel(); }

  std::size_t width() const override { return threads_.size(); }

  void submit(Job job, std::function<void(JobResult)> on_done, Progress progress) override {
    threads_.add(
        [this, job = std::move(job), on_done = std::move(on_done), progress = std::move(progress)] {
          on_done(run_job(job, source_, cancellation_, progress));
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
        players_(std::bind_front(&LocalWorkers::build, this), options_.width,
                 options_.background_nice),
        movers_(std::bind_front(&LocalWorkers::recall, this),
                options_.move_width != 0 ? options_.move_width : std::max(1U, usable_cores() / 2)),
        builder_(1, options_.background_nice) {}
  LocalWorkers(const LocalWorkers&) = delete;
  LocalWorkers& operator=(const LocalWorkers&) = delete;
  ~LocalWorkers() override { cancellation_.cancel(); }

  std::size_t width() const override { return players_.width(); }
  std::size_t move_width() const override { return movers_.width(); }

  void submit(Job job, std::function<void(JobResult)> on_done, Progress progress) override {
    JobThreads& threads = job.wants == Job::Wants::Move ? movers_ : players_;
    threads.submit(std::move(job), std::move(on_done), std::move(progress));
  }

  void prepare(EngineRef engine, referee::GameKind game,
               std::function<void(Result<>)> on_done) override {
    builder_.add([this, engine = std::move(engine), game, on_done = std::move(on_done)] {
      const auto built = build(engine, game);
      // What moved meanwhile was the quick build.
      recent_.forget_if([&](const std::string& hash) { return hash == engine.content_hash(); });
      on_done(built.transform([](const auto&) {}));
    });
  }

  void keep_only(const std::set<std::string>& engines) override {
    recent_.forget_if([&](const std::string& hash) { return !engines.contains(hash); });
    remove_others(options_.builds, engines);
  }

 private:
  using Loaded = Result<std::shared_ptr<const BuiltEngine>>;

  Loaded build(const EngineRef& ref, referee::GameKind game) const { return load(ref, game, true); }

  Loaded recall(const EngineRef& ref, referee::GameKind game) {
    if (auto engine = recent_.find(ref.content_hash())) return engine;
    Loaded engine = load(ref, game, false);
    if (engine) recent_.keep(ref.content_hash(), *engine);
    return engine;
  }

  // Each engine has a cache of its own, so that none of its code outlives it.
  Loaded load(const EngineRef& ref, referee::GameKind game, bool may_compile) const {
    const auto compiler =
        Cache::open(options_.builds / ref.content_hash()).and_then(Compiler::open);
    if (!compiler) return std::unexpected(compiler.error());
    auto engine = blobs_.load(ref);
    if (!engine) return std::unexpected(engine.error());
    const auto with_engine = [&](Build made) {
      return std::make_shared<const BuiltEngine>(std::move(*engine), std::move(made));
    };
    if (auto cached = compiler->find(*engine, game)) return with_engine(std::move(*cached));
    if (!may_compile) return failure(kNotBuilt, "The engine is not compiled", "Prepare it first.");
    const BuildOptions options{cancellation_};
    return (options_.tier == Tier::Best ? compiler->build_best(*engine, game, options)
                                        : compiler->build_quick(*engine, options))
        .transform(with_engine);
  }

  Blobs blobs_;
  LocalWorkerOptions options_;
  Cancellation cancellation_ = Cancellation::on_demand();
  RecentEngines recent_;
  JobThreads players_;
  JobThreads movers_;
  Threads builder_;
};

}  // namespace

std::unique_ptr<JobQueue> start_job_threads(EngineSource source, std::size_t width) {
  return std::make_unique<JobThreads>(std::move(source), width);
}

std::unique_ptr<Workers> start_local_workers(Blobs blobs, LocalWorkerOptions options) {
  return std::make_unique<LocalWorkers>(std::move(blobs), std::move(options));
}

}  // namespace drydock::worker
