// A child process that gets only what it is given, and that cannot outlive its owner.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <array>
#include <chrono>
#include <string>
#include <vector>

#include "drydock/system/file.h"

namespace drydock {

struct ResourceLimit {
  int resource;
  rlim_t most;
};

struct Launch {
  Path program;
  std::vector<std::string> arguments = {};
  std::vector<std::string> environment = {};
  Path folder = "/";
  // What becomes its descriptors 0, 1 and 2. It has no others, and none where this has -1.
  std::array<int, 3> streams = {-1, -1, -1};
  // Each is lowered to the limit that we have ourselves.
  std::vector<ResourceLimit> limits = {};
  // A Landlock ruleset to enter, or -1.
  int ruleset = -1;
};

struct Exit {
  // One of the two is 0, and both for success.
  int status = 0;
  int signal = 0;

  bool is_success() const { return status == 0 && signal == 0; }
  // "exited with status 1", "was killed by SIGKILL"
  std::string text() const;
};

class Child {
 public:
  // The kernel kills the child when the calling thread ends, however that happens.
  static Result<Child> start(const Launch& launch);

  Child(Child&& other) noexcept = default;
  Child& operator=(Child&& other) noexcept;
  ~Child() { stop(); }

  // Becomes readable when the child has ended.
  int descriptor() const { return handle_.get(); }
  std::chrono::nanoseconds cpu_time() const;
  // Kills the child if it still runs, and tells how it ended.
  Exit stop();

 private:
  Child(pid_t id, Descriptor handle) : id_(id), handle_(std::move(handle)) {}

  pid_t id_;
  Descriptor handle_;
  Exit exit_;
};

}  // namespace drydock
