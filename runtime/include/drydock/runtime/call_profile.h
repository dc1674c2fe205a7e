// Where a traced build's instructions went. Functions go by their index in the submitted module.
#pragma once

#include <cstdint>
#include <vector>

namespace drydock {

struct CallProfile {
  struct Function {
    std::uint64_t index = 0;
    std::uint64_t calls = 0;
    // A call instruction is its caller's. `total` counts a recursive function once.
    std::uint64_t self = 0;
    std::uint64_t total = 0;
    // The part of `self` that went to heavy instructions.
    std::uint64_t heavy = 0;
  };

  // A way from _start to a function. A recursive call goes back to the path that it is inside.
  struct Path {
    // An earlier path. Path 0 is the host's, and has no function.
    std::uint64_t parent = 0;
    std::uint64_t function = 0;
    std::uint64_t self = 0;
  };

  std::vector<Function> functions;
  std::vector<Path> paths;
  // The calls that are under way, from _start inward.
  std::vector<std::uint64_t> stack;
  // Since the engine started. One that has wrapped round is negative.
  std::int64_t lowest_stack_pointer = INT32_MAX;
};

}  // namespace drydock
