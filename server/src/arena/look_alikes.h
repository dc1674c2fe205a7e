// Refuses an engine that is, or looks like, one that is registered.
#pragma once

#include "arena/arena.h"
#include "drydock/instrumenter/fingerprint.h"

namespace drydock::server {

class LookAlikes {
 public:
  // `module` is the engine's.
  LookAlikes(const Arena& arena, const Engine& engine, const Module& module);

  // Comparing takes time, so a later call looks only at what has been registered since.
  Answer<> check(const Moment& at);

 private:
  const Arena& arena_;
  std::string content_hash_;
  Fingerprint fingerprint_;
  Id last_compared_ = 0;
};

}  // namespace drydock::server
