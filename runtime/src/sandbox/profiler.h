// Follows a traced build's calls. Each event gives the instructions that the engine has used in all
// its turns, so every one of them goes to exactly one function.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "drydock/runtime/call_profile.h"

namespace drydock {

class Profiler {
 public:
  void enter(std::uint32_t function, std::uint64_t used);
  void leave(std::uint64_t used);
  void count_heavy(std::uint32_t price);
  void move_stack(std::int32_t pointer);
  void catch_up(std::uint64_t used);

  // What was counted since the last time.
  CallProfile take();

 private:
  struct Function {
    CallProfile::Function counts;
    // How often it is on the stack, and the path and the start of its outermost call.
    std::uint32_t depth = 0;
    std::uint32_t path = 0;
    std::uint64_t entered = 0;
  };

  std::uint32_t path_to(std::uint32_t function);

  std::vector<Function> functions_;
  std::vector<CallProfile::Path> paths_{1};
  std::unordered_map<std::uint64_t, std::uint32_t> path_by_parent_and_function_;
  std::vector<std::uint32_t> stack_;
  std::uint64_t used_ = 0;
  std::int32_t lowest_stack_pointer_ = INT32_MAX;
};

}  // namespace drydock
