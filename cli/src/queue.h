// --queue. Only drydock-queue is linked with libnats, so that all else runs where that is missing.
#pragma once

#include "commands.h"
#include "drydock/worker/workers.h"

namespace drydock::cli {

// Returns in drydock-queue. Any other program becomes that one, which starts the command afresh.
Result<> load_queue(const Arguments& arguments);

// These put the broker's workers in front of `local`.
Result<std::unique_ptr<worker::JobQueue>> share_match(const Arguments& arguments,
                                                      const std::vector<Engine>& engines,
                                                      std::unique_ptr<worker::JobQueue> local);
Result<std::unique_ptr<worker::Workers>> share_arena(const Arguments& arguments,
                                                     const worker::Blobs& blobs,
                                                     std::unique_ptr<worker::Workers> local);

}  // namespace drydock::cli
