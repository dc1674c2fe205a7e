// Whatever runs jobs, as those who hand them out see it.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>

#include "drydock/worker/blobs.h"
#include "drydock/worker/job.h"

namespace drydock::worker {

// Callbacks come from other threads, and none comes once it has been destroyed.
class JobQueue {
 public:
  virtual ~JobQueue() = default;

  // How many jobs run at once. It changes as other machines come and go.
  virtual std::size_t width() const = 0;
  virtual void submit(Job job, std::function<void(JobResult)> on_done, Progress progress = {}) = 0;
};

// Threads of this process, for engines that are built already.
std::unique_ptr<JobQueue> start_job_threads(EngineSource source, std::size_t width);

// The failure of a job for one move whose engine has yet to be prepared.
inline constexpr const char* kNotBuilt = "not_built";

// The failure of a game that two workers played differently.
inline constexpr const char* kAuditMismatch = "audit_mismatch";

// A queue that also builds its engines, from their hashes. Someone waits for a job of one move, so
// it has places of its own, and is held up by neither a game nor a compiler.
class Workers : public JobQueue {
 public:
  // How many jobs of one move run at once, besides `width` games.
  virtual std::size_t move_width() const = 0;
  // Compiles an engine ahead of its first job.
  virtual void prepare(EngineRef engine, referee::GameKind game,
                       std::function<void(Result<>)> on_done) = 0;
  // Deletes all that was made from any other engine. These are content hashes.
  virtual void keep_only(const std::set<std::string>& engines) = 0;
};

struct LocalWorkerOptions {
  // Gets a folder of builds for each engine.
  Path builds;
  // 0 is one for each core.
  std::size_t width = 0;
  Tier tier = Tier::Best;
  // 0 is one for every two cores.
  std::size_t move_width = 0;
  // Added to the nice value of games and compilers, so that single moves get the processor first.
  int background_nice = 0;
};

// Threads of this process.
std::unique_ptr<Workers> start_local_workers(Blobs blobs, LocalWorkerOptions options);

}  // namespace drydock::worker
