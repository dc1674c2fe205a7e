// The steps of one build, in one work folder, within one allowance of time.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "drydock/aotc/compiler.h"
#include "jobs.h"
#include "manifest.h"

namespace drydock {

// A part on its way to an object file.
struct Unit {
  Part part;
  Path source;
  Path object;
  std::string key;
  Effort effort;
};

class Workshop {
 public:
  Workshop(const Toolchain& toolchain, const Cache& cache, const WorkFolder& folder,
           const Engine& engine, const BuildOptions& options);

  // Runs drydock-translate on the module, and returns its output.
  Result<std::string> translate(const std::string& task, std::string_view profile = "");

  // Translates the module into source files.
  Result<std::vector<Unit>> prepare(const std::string& task, Effort effort,
                                    std::string_view profile = "");

  // Compiles the units that are not done or cached, and links them all. Of two functions with one
  // name, the earlier is taken. `stage` is for progress.
  Result<std::string> build(std::span<const Unit> units, std::string_view stage);

  Cancellation cancellation() const { return jobs_.cancellation(); }
  Result<> keep(const std::string& key, std::string_view bytes) const {
    return cache_.store(key, bytes, folder_);
  }

 private:
  Result<> compile(std::vector<Unit> units, std::string_view stage);
  Result<std::string> link(std::span<const Unit> units);
  void queue(Unit unit, const std::function<void()>& on_done);

  const Toolchain& toolchain_;
  const Cache& cache_;
  const WorkFolder& folder_;
  const Engine& engine_;
  const BuildOptions& options_;
  JobRunner jobs_;
};

}  // namespace drydock
