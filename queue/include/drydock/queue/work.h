// The side that plays games for others. See docs/workers.md.
#pragma once

#include "drydock/queue/access.h"
#include "drydock/worker/job.h"

namespace drydock::queue {

struct WorkerOptions {
  Access access;
  // The host's name and the process's number, when there is none here.
  std::optional<std::string> name = {};
  // 0 is one for each core.
  std::size_t width = 0;
  int rules_version = kRulesVersion;
};

// Gets an engine from whoever sent the job. Its bytes match their hashes.
using Fetch = std::function<Result<Engine>(const worker::EngineRef&)>;
// Is called on many threads at once.
using Play =
    std::function<worker::JobResult(const worker::Job&, const Fetch&, const worker::Progress&)>;

// Admits each engine, compiles it for this machine, and plays in the sandbox.
Play compile_and_play(Compiler compiler, Tier tier);

// Takes jobs until a signal comes, and then gives back those that it has. `on_ready` gets its name.
Result<> run_worker(const WorkerOptions& options, const Play& play,
                    const std::function<void(const std::string&)>& on_ready);

}  // namespace drydock::queue
