#pragma once

#include <thread>
#include <vector>

#include "drydock/aotc/compiler.h"

namespace drydock {

// Works on engines' best builds, with CPU time that nothing else wants, for as long as it lives.
// Each finished part stays in the cache, so the next one takes up where this one stopped.
class BackgroundBuilds {
 public:
  // The engines must outlive it.
  BackgroundBuilds(Compiler compiler, std::vector<const Engine*> engines, referee::GameKind game);
  BackgroundBuilds(const BackgroundBuilds&) = delete;
  BackgroundBuilds& operator=(const BackgroundBuilds&) = delete;
  ~BackgroundBuilds() { cancellation_.cancel(); }

 private:
  Cancellation cancellation_ = Cancellation::on_demand();
  std::jthread thread_;
};

}  // namespace drydock
