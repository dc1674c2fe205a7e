// Modules and data files in a folder, each named by its SHA-256.
#pragma once

#include <set>
#include <string>

#include "drydock/system/file.h"
#include "drydock/worker/job.h"

namespace drydock::worker {

class Blobs {
 public:
  explicit Blobs(Path folder) : folder_(std::move(folder)) {}

  // Returns when they would outlast a power cut.
  Result<> store(const Engine& engine) const;
  // Bytes that no longer match their hash are an error.
  Result<Engine> load(const EngineRef& ref) const;
  Result<std::string> load(const std::string& hash) const;
  // Removes all else, half-written files too. Nothing may be stored meanwhile.
  void keep_only(const std::set<std::string>& hashes) const { remove_others(folder_, hashes); }

 private:
  Path folder_;
};

}  // namespace drydock::worker
