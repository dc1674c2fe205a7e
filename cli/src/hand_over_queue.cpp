// What the programs without libnats have in place of worker.cpp.

#include <dlfcn.h>
#include <unistd.h>

#include "drydock/system/installation.h"
#include "queue.h"

namespace drydock::cli {

Result<> load_queue(const Arguments& arguments) {
  const Path program = helper_program("drydock-queue");
  if (!exists(program))
    return failure("no_queue", "This build has no --queue",
                   "Install libnats-dev, and build again.");
  // The loader's own complaint would be no JSON.
  if (dlopen(DRYDOCK_LIBNATS, RTLD_LAZY) == nullptr)
    return failure("no_queue", "--queue needs " DRYDOCK_LIBNATS ", which cannot be loaded",
                   "Install libnats.");
  execv(program.c_str(), arguments.words);
  return system_failure("start " + shown(program));
}

Result<> work(const Arguments& arguments, const Console&) { return load_queue(arguments); }

// NOLINTBEGIN(performance-unnecessary-value-param)
Result<std::unique_ptr<worker::JobQueue>> share_match(const Arguments& arguments,
                                                      const std::vector<Engine>&,
                                                      std::unique_ptr<worker::JobQueue>) {
  return std::unexpected(load_queue(arguments).error());
}

Result<std::unique_ptr<worker::Workers>> share_arena(const Arguments& arguments,
                                                     const worker::Blobs&,
                                                     std::unique_ptr<worker::Workers>) {
  return std::unexpected(load_queue(arguments).error());
}
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace drydock::cli
