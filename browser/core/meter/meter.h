// The meter for hosts that cannot run Binaryen: it rewrites an admitted module so that it counts
// its own instructions, limits its own call depth and makes only canonical NaNs.
//
// The result imports functions of engine.cpp from "core". It exports `start`, which takes the fuel
// and returns what is left; `memory`, which is empty, so the host copies the data in; and `fault`,
// a global that tells what a trap meant.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "drydock/instrumenter/module.h"

namespace drydock::browser {

// `call_wasi` takes the fuel, an index into kPreview1, and this many i64 values.
inline constexpr std::size_t kMaxWasiArguments = 9;

// `fault` is a DrydockStop, or this, which leaves only a load or a store to trap.
inline constexpr std::int32_t kUnmarkedFault = -1;

// A module that traces calls tells the core of each, and of each move of its stack pointer.
std::string meter(const Module& module, bool traces_calls);

}  // namespace drydock::browser
