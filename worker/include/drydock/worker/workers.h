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

  // How many jobs run at once.
  virtual std::size_t width() const = 0;
  virtual void submit(Job job, std::function<void(JobResult)> on_done) = 0;
};

// Threads of this process, for engines that are built already.
std::unique_ptr<JobQueue> start_job_threads(EngineSource source, std::size_t width);

// A queue that also builds its engines, from their hashes.
class Workers : public JobQueue {
 public:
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
};

// Threads of this process.
std::unique_ptr<Workers> start_local_workers(Blobs blobs, LocalWorkerOptions options);

}  // namespace drydock::worker
