#include <gtest/gtest.h>
#include <sys/resource.h>

#include <future>
#include <map>

#include "../aotc/scratch.h"
#include "drydock/aotc/sha256.h"
#include "drydock/system/installation.h"
#include "drydock/worker/workers.h"

namespace drydock::worker {
namespace {

using referee::Reason;

class Worker : public ScratchTest {
 protected:
  Worker() {
    const std::string wasm = read_file(bundled_engine("starter-chess"), kMaxModuleBytes).value();
    const Engine engine{wasm, sha256(wasm), {{"book", "bytes"}}};
    Blobs(scratch).store(engine).value();
    const Seat seat{"starter", EngineRef::of(engine), Milliseconds(1)};
    job = {.id = "a", .opening = {"e2e4", "e7e5", "g1f3"}, .seed = 5, .seats = {seat, seat}};
  }

  JobResult run(const Progress& progress = {}) const {
    std::promise<JobResult> done;
    const auto workers = start_local_workers(Blobs(scratch), {scratch / "builds", 1, Tier::Quick});
    workers->submit(job, [&](JobResult result) { done.set_value(std::move(result)); }, progress);
    return done.get_future().get();
  }

  Job job;
};

TEST_F(Worker, PlaysOnFromTheOpeningWithEachSidesTime) {
  job.seats.second.movetime = Milliseconds(2);
  const JobResult game = run();
  EXPECT_EQ(game.record.moves[2].notation, "Nf3");
  EXPECT_EQ(game.record.moves[2].usage.instructions, 0);
  EXPECT_EQ(game.transcripts.second[3].input,
            "position startpos moves e2e4 e7e5 g1f3\ngo movetime 2");
  EXPECT_TRUE(game.transcripts.first[3].input.ends_with("go movetime 1"));
  EXPECT_TRUE(game.record.outcome.is_over());
  EXPECT_TRUE(records_agree(game.record, run().record));

  job.wants = Job::Wants::Move;
  job.seats.first.engine = {};
  const referee::Record move = run().record;
  EXPECT_EQ(move.moves, std::vector(game.record.moves.begin(), game.record.moves.begin() + 4));
  EXPECT_EQ(move.outcome.reason, Reason::Unfinished);
}

TEST_F(Worker, ReportsEachMoveAfterTheOpening) {
  std::map<std::size_t, referee::MoveRecord> reported;
  const auto moves =
      run([&](std::size_t ply, const auto& move) { reported[ply] = move; }).record.moves;
  EXPECT_EQ(reported.size(), moves.size() - job.opening.size());
  for (const auto& [ply, move] : reported) EXPECT_EQ(move, moves.at(ply));
}

TEST_F(Worker, CompilesNothingForOneMove) {
  job.wants = Job::Wants::Move;
  EXPECT_EQ(run().record.failure->error.code, kNotBuilt);
}

TEST_F(Worker, LowersThePriorityOfGamesAlone) {
  const auto workers =
      start_local_workers(Blobs(scratch), {.builds = scratch / "builds", .background_nice = 1});
  const auto nice_of = [&](Job::Wants wants) {
    std::promise<int> nice;
    workers->submit({.id = "a", .wants = wants},
                    [&](const JobResult&) { nice.set_value(getpriority(PRIO_PROCESS, 0)); });
    return nice.get_future().get();
  };
  const int own = getpriority(PRIO_PROCESS, 0);
  EXPECT_EQ(nice_of(Job::Wants::Game), std::min(own + 1, PRIO_MAX - 1));
  EXPECT_EQ(nice_of(Job::Wants::Move), own);
}

TEST_F(Worker, VoidsWhatItCannotPlayExactly) {
  job.rules_version = kRulesVersion + 1;
  EXPECT_EQ(run().record.failure->error.code, "rules_mismatch");
  job.rules_version = kRulesVersion;
  write_file(scratch / sha256("bytes"), "other").value();
  EXPECT_EQ(run().record.failure->error.code, "blob_damaged");
  job.opening = {"e2e5"};
  EXPECT_EQ(run().record.failure->error.code, "bad_opening");
}

}  // namespace
}  // namespace drydock::worker
