// Rewrites an admitted module so that it counts its own instructions, limits its own call depth and
// makes only canonical NaNs. The result is a standard module; docs/architecture.md describes it.
#pragma once

#include <string>
#include <string_view>

#include "drydock/instrumenter/module.h"

namespace drydock {

// The instructions that are left: an exported i64, exact whenever the host has control.
inline constexpr const char* kFuelGlobal = "drydock.fuel";

// Functions that the passes add, by their names in the name section. A compiler may put its own
// in their place.
inline constexpr const char* kStartFunction = "start";
inline constexpr const char* kLateFunction = "stop_late";
inline constexpr const char* kTooDeepFunction = "stop_too_deep";
inline constexpr std::string_view kCanonicalPrefix = "canonical_";

// Binaryen ends the process when it fails, and recurses as deep as an expression nests. Call this
// in a child that has a large stack.
std::string instrument(const Module& module);

}  // namespace drydock
