// Decides how often a game is played, and by whom, before its result counts.
//
// Any worker plays it first. It is played again when it is drawn for an audit, or when that worker
// fails or lies: by another worker, and if that settles nothing, by the sender itself.

#include <spdlog/spdlog.h>

#include <format>
#include <nlohmann/json.hpp>
#include <random>

#include "courier.h"
#include "drydock/queue/dispatch.h"
#include "rejudge.h"

namespace drydock::queue {
namespace {

using worker::Job;
using worker::JobResult;
using OnDone = std::function<void(JobResult)>;

// A worker under suspicion has so many games audited, and audits nobody meanwhile.
constexpr int kGamesOnProbation = 20;

class Auditor final : public worker::JobQueue {
 public:
  Auditor(DispatchOptions options, std::unique_ptr<JobQueue> local,
          std::unique_ptr<Courier> courier)
      : options_(std::move(options)), local_(std::move(local)), courier_(std::move(courier)) {}

  std::size_t remote_width() const { return courier_->roster().width(); }
  std::size_t width() const override { return std::max(1UZ, remote_width()); }

  void submit(Job job, OnDone on_done, worker::Progress progress) override {
    if (job.wants == Job::Wants::Move) {
      local_->submit(std::move(job), std::move(on_done), std::move(progress));
      return;
    }
    const auto game = std::make_shared<Case>(std::move(job), std::move(on_done));
    courier_->send(game->job, {}, hearing(game), std::move(progress));
  }

 private:
  struct Case {
    Job job;
    OnDone on_done;
    int plays = 0;
    // The result that is being audited.
    std::optional<Answer> claim = {};
    // The code of the failure that a worker has reported.
    std::optional<std::string> failure = {};
  };
  using Held = std::shared_ptr<Case>;

  Courier::OnAnswer hearing(const Held& game) {
    return std::bind_front(&Auditor::hear, this, game);
  }

  void hear(const Held& game, Answer answer) {
    ++game->plays;
    if (!answer.result) {
      const Error& error = answer.result.error();
      const bool is_lie = error.code == kFalseResult;
      spdlog::log(is_lie ? spdlog::level::err : spdlog::level::info,
                  "Game {} is taken from the worker {}: {}", game->job.id, answer.worker,
                  error.message);
      if (is_lie) suspect(answer.worker);
      play_again(game, answer.worker);
    } else if (answer.result->record.failure) {
      hear_failure(game, std::move(answer));
    } else if (game->claim) {
      compare(*game, answer);
    } else if (answer.worker != kLocal && is_drawn(answer.worker)) {
      play_again(game, game->claim.emplace(std::move(answer)).worker);
    } else {
      game->on_done(std::move(*answer.result));
    }
  }

  // One broken machine must not void games, nor one liar have an engine suspended. A game that has
  // killed its workers is not brought here.
  void hear_failure(const Held& game, Answer answer) {
    const Error& error = answer.result->record.failure->error;
    const bool is_final = answer.worker.empty() || answer.worker == kLocal ||
                          (error.code == kWorkersLost && !game->claim) ||
                          game->failure == error.code;
    if (is_final) {
      game->on_done(std::move(*answer.result));
      return;
    }
    spdlog::warn("Game {} failed on the worker {}: {}", game->job.id, answer.worker, error.message);
    game->failure = error.code;
    play_again(game, answer.worker);
  }

  void play_again(const Held& game, const std::string& last_worker) {
    if (auto other = game->plays == 1 ? other_than(last_worker) : std::nullopt)
      courier_->send(game->job, std::move(other), hearing(game));
    else
      local_->submit(game->job,
                     [this, game](JobResult result) { hear(game, {kLocal, std::move(result)}); });
  }

  void compare(Case& game, const Answer& audit) {
    Answer& claim = *game.claim;
    if (records_agree(claim.result->record, audit.result->record)) {
      spdlog::info("Game {} of the worker {} has passed its audit by {}", game.job.id, claim.worker,
                   audit.worker);
      credit(claim.worker);
      game.on_done(std::move(*claim.result));
      return;
    }
    suspect(claim.worker);
    suspect(audit.worker);
    const Error error{worker::kAuditMismatch,
                      std::format("The workers {} and {} played game {} differently.", claim.worker,
                                  audit.worker, game.job.id),
                      keep_evidence(claim, audit)};
    spdlog::error("{} It does not count. {}", error.message, error.hint);
    game.on_done(void_result(game.job, {{}, error}));
  }

  // Returns what the operator can do next.
  std::string keep_evidence(const Answer& claim, const Answer& audit) const {
    if (!options_.disputes) return "With --out, both records are kept.";
    std::error_code ignored;
    create_directories(*options_.disputes, ignored);
    for (const Answer* answer : {&claim, &audit}) {
      const auto saved = replace_file_durably(
          *options_.disputes / std::format("{}.{}.json", answer->result->id, answer->worker),
          to_json(answer->result->record).dump() + '\n');
      if (!saved) return saved.error().message;
    }
    return std::format("`drydock replay` on the records in {} tells which is true.",
                       shown(*options_.disputes));
  }

  // The draw comes after the result, so no worker can know that a game will pass unseen.
  bool is_drawn(const std::string& worker) {
    const std::scoped_lock lock(mutex_);
    return probation_.contains(worker) ||
           std::uniform_int_distribution(1U, 100U)(random_) <= options_.audit_percent;
  }

  // By their widths.
  std::optional<std::string> other_than(const std::string& worker) {
    const std::scoped_lock lock(mutex_);
    std::optional<std::string> chosen;
    std::size_t total = 0;
    for (const auto& [name, width] : courier_->roster().widths()) {
      if (name == worker || probation_.contains(name)) continue;
      total += width;
      if (std::uniform_int_distribution(1UZ, total)(random_) <= width) chosen = name;
    }
    return chosen;
  }

  void suspect(const std::string& worker) {
    const std::scoped_lock lock(mutex_);
    probation_[worker] = kGamesOnProbation;
  }

  void credit(const std::string& worker) {
    const std::scoped_lock lock(mutex_);
    if (const auto left = probation_.find(worker); left != probation_.end() && --left->second == 0)
      probation_.erase(left);
  }

  DispatchOptions options_;
  std::mutex mutex_;
  std::random_device random_;
  std::map<std::string, int> probation_;
  // The courier stops first, since its answers start local games. Those never need it.
  std::unique_ptr<JobQueue> local_;
  std::unique_ptr<Courier> courier_;
};

class DispatchedWorkers final : public worker::Workers {
 public:
  DispatchedWorkers(DispatchOptions options, std::unique_ptr<Workers> local,
                    std::unique_ptr<Courier> courier)
      : local_(*local), auditor_(std::move(options), std::move(local), std::move(courier)) {}

  std::size_t width() const override { return auditor_.remote_width(); }
  std::size_t move_width() const override { return local_.move_width(); }
  void submit(Job job, OnDone on_done, worker::Progress progress) override {
    auditor_.submit(std::move(job), std::move(on_done), std::move(progress));
  }
  void prepare(worker::EngineRef engine, referee::GameKind game,
               std::function<void(Result<>)> on_done) override {
    local_.prepare(std::move(engine), game, std::move(on_done));
  }
  void keep_only(const std::set<std::string>& engines) override { local_.keep_only(engines); }

 private:
  Workers& local_;
  Auditor auditor_;
};

}  // namespace

Result<std::unique_ptr<worker::JobQueue>> dispatch_jobs(DispatchOptions options, FileSource files,
                                                        std::unique_ptr<worker::JobQueue> local) {
  auto courier = Courier::start(options, std::move(files));
  if (!courier) return std::unexpected(courier.error());
  return std::make_unique<Auditor>(std::move(options), std::move(local), std::move(*courier));
}

Result<std::unique_ptr<worker::Workers>> dispatch_workers(DispatchOptions options,
                                                          worker::Blobs blobs,
                                                          std::unique_ptr<worker::Workers> local) {
  auto courier = Courier::start(
      options, [blobs = std::move(blobs)](const std::string& hash) { return blobs.load(hash); });
  if (!courier) return std::unexpected(courier.error());
  return std::make_unique<DispatchedWorkers>(std::move(options), std::move(local),
                                             std::move(*courier));
}

}  // namespace drydock::queue
