// The steps of one build, in one work folder, within one allowance of time.
#pragma once

#include <string>
#include <vector>

#include "drydock/aotc/compiler.h"
#include "jobs.h"
#include "manifest.h"

namespace drydock {

class Workshop {
 public:
  Workshop(const Toolchain& toolchain, const Cache& cache, const WorkFolder& folder,
           const BuildOptions& options);

  // Runs drydock-translate on the module, and returns its output.
  Result<std::string> translate(const char* task, std::string_view wasm);

  // Translates, compiles the parts that the cache lacks, and links. `stage` is for progress.
  Result<std::string> build(const char* task, std::string_view wasm, std::string_view stage);

 private:
  struct Unit {
    Part part;
    std::size_t number;
    std::string key;
    Effort effort;
  };

  Result<> compile(const std::vector<Part>& parts, std::string_view stage);
  void queue(Unit unit, std::function<void()> on_done);
  Result<std::string> link(std::size_t parts);
  Path sources() const { return folder_.path() / "sources"; }
  Path object_of(std::size_t part) const;

  const Toolchain& toolchain_;
  const Cache& cache_;
  const WorkFolder& folder_;
  const BuildOptions& options_;
  JobRunner jobs_;
};

}  // namespace drydock
