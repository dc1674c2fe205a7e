#include "drydock/aotc/background.h"

#include <sys/resource.h>
#include <unistd.h>

namespace drydock {

BackgroundBuilds::BackgroundBuilds(Compiler compiler, std::vector<const Engine*> engines,
                                   referee::GameKind game) {
  if (engines.empty()) return;
  thread_ = std::jthread([this, compiler = std::move(compiler), engines = std::move(engines),
                          game] {
    // The compilers inherit it. Any lower, and stopping them on a busy machine is a long wait.
    constexpr int kNiceness = 10;
    setpriority(PRIO_PROCESS, gettid(), kNiceness);
    // A game that is over at once should not wait for a build to be stopped.
    if (!cancellation_.wait_for({}, std::chrono::milliseconds(200))) return;
    // A failure costs only speed, and `drydock compile` reports it.
    for (const Engine* engine : engines)
      if (!compiler.build_best(*engine, game, {.cancellation = cancellation_, .is_awaited = false}))
        return;
  });
}

}  // namespace drydock
