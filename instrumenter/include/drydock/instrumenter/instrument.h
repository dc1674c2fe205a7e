// Rewrites an admitted module so that it counts its own instructions, limits its own call depth and
// makes only canonical NaNs. The result is a standard module; docs/architecture.md describes it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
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

// (counter) -> (): where a training build adds 1 to a counter.
inline constexpr const char* kCountFunction = "count";
// (condition, millionths) -> condition: how often training found a condition true.
inline constexpr const char* kExpectFunction = "expect";

// In a traced build. (function, fuel) -> () on entry; (fuel) -> fuel on return; (price) -> ()
// before heavy instructions; (pointer) -> pointer when the stack moves.
inline constexpr std::string_view kTracePrefix = "trace_";
inline constexpr const char* kEnterFunction = "trace_enter";
inline constexpr const char* kLeaveFunction = "trace_leave";
inline constexpr const char* kHeavyFunction = "trace_heavy";
inline constexpr const char* kStackFunction = "trace_stack";

// None of this changes a count, or where a late engine is stopped.
struct Tuning {
  bool traces_calls = false;
  bool counts_branches = false;
  // What the counters of such a build held after training.
  std::optional<std::span<const std::uint64_t>> profile = {};
};

struct FunctionFacts {
  // What it takes off its depth parameter, the last but one.
  std::uint32_t weight = 0;
  // The sum of its counters in the profile.
  double heat = 0;
};

struct Instrumented {
  std::string wasm;
  std::size_t counters = 0;
  // By name.
  std::map<std::string, FunctionFacts> functions;
};

// Binaryen ends the process when it fails, and recurses as deep as an expression nests. Call this
// in a child that has a large stack.
Instrumented instrument(const Module& module, const Tuning& tuning = {});

}  // namespace drydock
