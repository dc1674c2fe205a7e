#include "drydock/worker/job.h"

#include <algorithm>
#include <format>

#include "drydock/aotc/sha256.h"
#include "drydock/referee/play.h"
#include "drydock/runtime/engine_process.h"

namespace drydock::worker {
namespace {

using referee::Side;

// Fetches its engine when it is first asked for a turn, so that any failure voids the game with the
// side named, and a side that has no turn needs no engine.
class SeatedEngine final : public Player {
 public:
  SeatedEngine(const Job& job, Side side, const EngineSource& source, Cancellation cancellation)
      : job_(job), side_(side), source_(source), cancellation_(std::move(cancellation)) {}

  Result<Turn> take_turn(std::string_view input, Milliseconds limit) override {
    auto turn = (process_ ? Result<>() : start()).and_then([&] {
      return process_->take_turn(input, limit);
    });
    if (job_.wants_transcripts)
      transcript.push_back({std::string(input), turn ? turn->output : ""});
    return turn;
  }

  Transcript transcript;

 private:
  Result<> start() {
    if (job_.rules_version != kRulesVersion)
      return failure("rules_mismatch",
                     std::format("The job is for version {} of the rules, and this worker has {}",
                                 job_.rules_version, kRulesVersion),
                     "Run the same release everywhere.");
    return source_(job_.seats[side_].engine, job_.game)
        .transform([&](std::shared_ptr<const BuiltEngine> built) {
          built_ = std::move(built);
          const ProcessOptions options{
              .random_state = random_state(job_.seed, side_ == Side::First),
              .cancellation = cancellation_};
          process_ = built_->start_stand_in
                         ? built_->start_stand_in(cancellation_)
                         : std::make_unique<EngineProcess>(built_->build.object,
                                                           built_->engine.files, options);
        });
  }

  const Job& job_;
  Side side_;
  const EngineSource& source_;
  Cancellation cancellation_;
  std::shared_ptr<const BuiltEngine> built_;
  std::unique_ptr<Player> process_;
};

}  // namespace

referee::GameSettings settings_of(const Job& job) {
  referee::GameSettings settings{job.game,    job.seed,  job.seats.first.movetime, {},
                                 job.opening, job.start, job.adjudication};
  for (const Side side : referee::kSides) {
    const Seat& seat = job.seats[side];
    settings.players[side] = {seat.name, seat.engine.sha256};
    if (seat.movetime != settings.movetime) settings.players[side].movetime = seat.movetime;
  }
  return settings;
}

Result<referee::Record> unless_void(referee::Record record) {
  if (!record.failure) return record;
  const Error& error = record.failure->error;
  if (error.code == "interrupted") return std::unexpected(error);
  return failure(error.code, record.explanation, error.hint);
}

EngineRef EngineRef::of(const Engine& engine) {
  EngineRef ref{engine.sha256, {}};
  for (const auto& [path, bytes] : engine.files)
    ref.files.push_back({path, drydock::sha256(bytes)});
  std::ranges::sort(ref.files, {}, &File::path);
  return ref;
}

std::string EngineRef::content_hash() const {
  std::string all = sha256;
  for (const File& file : files) all += std::format("\n{} {}", file.path, file.sha256);
  return drydock::sha256(all);
}

JobResult run_job(const Job& job, const EngineSource& source, const Cancellation& cancellation,
                  const Progress& progress) {
  SeatedEngine first(job, Side::First, source, cancellation);
  SeatedEngine second(job, Side::Second, source, cancellation);
  const auto report = [&](const referee::Game& game, const referee::MoveRecord& move) {
    if (progress) progress(game.moves().size() - 1, move);
  };
  referee::Record record = job.wants == Job::Wants::Game
                               ? play_game(settings_of(job), first, second, report)
                               : play_move(settings_of(job), first, second);
  return {job.id, std::move(record), {std::move(first.transcript), std::move(second.transcript)}};
}

}  // namespace drydock::worker
