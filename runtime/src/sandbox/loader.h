#pragma once

#include <span>
#include <string_view>

#include "drydock/contract/error.h"
#include "drydock/runtime/abi.h"

namespace drydock {

struct LoadedEngine {
  const DrydockEngine* engine;
  std::span<const char> image;
};

// Maps and relocates a shared object without running any of it. dlopen would run its constructors,
// and needs system calls that the sandbox must not have.
Result<LoadedEngine> load_engine(std::string_view object);

}  // namespace drydock
