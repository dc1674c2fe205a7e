#pragma once

#include <cstddef>
#include <functional>

#include "drydock/contract/error.h"

namespace drydock {

// Runs `work` on this thread, on a guarded stack whose size no ulimit can lower. Only the pages
// that it touches take memory.
Result<> run_on_large_stack(std::size_t bytes, const std::function<void()>& work);

}  // namespace drydock
