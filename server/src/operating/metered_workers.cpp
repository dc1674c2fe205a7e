#include "operating/metered_workers.h"

#include <array>

namespace drydock::server {
namespace {

constexpr std::array kWorkBounds{0.05, 0.25, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0};
constexpr Metric kWork{"drydock_jobs_total", "counter",
                       "Games, single moves and compiles that workers have ended."};
constexpr Metric kWorkTime{"drydock_job_duration_seconds", "histogram",
                           "From handing a job to the workers until its result.", kWorkBounds};
constexpr Metric kWorkUnderWay{"drydock_jobs_under_way", "gauge", "Jobs that workers have now."};

// Another machine could send any code.
std::string_view outcome_of(const Error* error) {
  if (error == nullptr) return "ok";
  for (const std::string_view code : {"audit_mismatch", "compile_failed", "cpu_guard", "disk_full",
                                      "interrupted", "not_built", "sandbox_failed", "workers_lost"})
    if (error->code == code) return code;
  return "other";
}

class MeteredWorkers final : public worker::Workers {
 public:
  MeteredWorkers(std::unique_ptr<worker::Workers> workers, Metrics& metrics)
      : metrics_(metrics), workers_(std::move(workers)) {
    for (const char* kind : {"game", "move", "compile"}) {
      metrics_.add(kWork, {{"kind", kind}, {"outcome", "ok"}}, 0);
      metrics_.add(kWorkUnderWay, {{"kind", kind}}, 0);
    }
  }

  std::size_t width() const override { return workers_->width(); }
  std::size_t move_width() const override { return workers_->move_width(); }
  void keep_only(const std::set<std::string>& engines) override { workers_->keep_only(engines); }

  void submit(worker::Job job, std::function<void(worker::JobResult)> on_done,
              worker::Progress progress) override {
    const auto end = begin(job.wants == worker::Job::Wants::Move ? "move" : "game");
    workers_->submit(
        std::move(job),
        [end, on_done = std::move(on_done)](worker::JobResult result) {
          end(result.record.failure ? &result.record.failure->error : nullptr);
          on_done(std::move(result));
        },
        std::move(progress));
  }

  void prepare(worker::EngineRef engine, referee::GameKind game,
               std::function<void(Result<>)> on_done) override {
    workers_->prepare(std::move(engine), game,
                      [end = begin("compile"), on_done = std::move(on_done)](Result<> built) {
                        end(built ? nullptr : &built.error());
                        on_done(std::move(built));
                      });
  }

 private:
  std::function<void(const Error*)> begin(std::string_view kind) {
    metrics_.add(kWorkUnderWay, {{"kind", kind}});
    return [&metrics = metrics_, kind, start = Clock::now()](const Error* error) {
      metrics.add(kWorkUnderWay, {{"kind", kind}}, -1);
      metrics.add(kWork, {{"kind", kind}, {"outcome", outcome_of(error)}});
      metrics.observe(kWorkTime, {{"kind", kind}}, Clock::now() - start);
    };
  }

  Metrics& metrics_;
  std::unique_ptr<worker::Workers> workers_;
};

}  // namespace

std::unique_ptr<worker::Workers> metered(std::unique_ptr<worker::Workers> workers,
                                         Metrics& metrics) {
  return std::make_unique<MeteredWorkers>(std::move(workers), metrics);
}

}  // namespace drydock::server
