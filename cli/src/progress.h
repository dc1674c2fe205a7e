#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "drydock/aotc/compiler.h"

namespace drydock::cli {

// One line on standard error for the builds that are running, erased at the end. Off a terminal it
// shows nothing, so that a failure there is still a single line.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // Options that report here, from any thread.
  BuildOptions options_for(std::string name);

 private:
  void draw();

  std::mutex mutex_;
  std::vector<std::string> bars_;
  bool is_shown_ = false;
};

}  // namespace drydock::cli
