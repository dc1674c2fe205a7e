// The side that hands games out: an arena, or a match. See docs/workers.md.
#pragma once

#include "drydock/queue/access.h"
#include "drydock/worker/workers.h"

namespace drydock::queue {

struct DispatchOptions {
  Access access;
  // The share of games that are played twice.
  unsigned audit_percent = 0;
  // Gets both records of a game whose audit fails.
  std::optional<Path> disputes = {};
  // For when the broker has ended the connection for good. If it returns, all games fail.
  std::function<void()> on_refused = {};
};

// A module or a data file, by its SHA-256.
using FileSource = std::function<Result<std::string>(const std::string&)>;

// Games go to the broker's workers, and wait while there is none. `local` plays single moves, and
// a game that needs a second worker when there is none.
Result<std::unique_ptr<worker::JobQueue>> dispatch_jobs(DispatchOptions options, FileSource files,
                                                        std::unique_ptr<worker::JobQueue> local);

// The same, with `local` also preparing engines. Its width is 0 while there is no worker.
Result<std::unique_ptr<worker::Workers>> dispatch_workers(DispatchOptions options,
                                                          worker::Blobs blobs,
                                                          std::unique_ptr<worker::Workers> local);

}  // namespace drydock::queue
