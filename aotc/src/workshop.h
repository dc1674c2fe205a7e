// The steps of one build, in one work folder, within one allowance of time.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "drydock/aotc/compiler.h"
#include "jobs.h"
#include "manifest.h"

namespace drydock {

class Workshop {
 public:
  Workshop(const Toolchain& toolchain, const Cache& cache, const WorkFolder& folder,
           const Engine& engine, const BuildOptions& options);

  // Runs drydock-translate on the module, and returns its output.
  Result<std::string> translate(const std::string& task, std::string_view profile = "");

  // Translates, and compiles the parts that the cache lacks. Returns their object files. `stage` is
  // for progress.
  Result<std::vector<Path>> compile(const std::string& task, Effort effort, std::string_view stage,
                                    std::string_view profile = "");

  // Of two functions with one name, the earlier is taken.
  Result<std::string> link(std::span<const Path> objects);

  Cancellation cancellation() const { return jobs_.cancellation(); }
  Result<> keep(const std::string& key, std::string_view bytes) const {
    return cache_.store(key, bytes, folder_);
  }

 private:
  struct Unit {
    Part part;
    Path source;
    Path object;
    std::string key;
    Effort effort;
  };

  Result<std::vector<Unit>> units_of(const std::string& task, std::span<const Part> parts,
                                     Effort effort) const;
  void queue(Unit unit, const std::function<void()>& on_done);

  const Toolchain& toolchain_;
  const Cache& cache_;
  const WorkFolder& folder_;
  const Engine& engine_;
  const BuildOptions& options_;
  JobRunner jobs_;
};

}  // namespace drydock
