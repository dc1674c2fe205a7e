// The kinds of finding, a file for each.
#pragma once

#include <format>

#include "drydock/diagnosis/diagnosis.h"

namespace drydock::diagnosis {

// Where it is certain. A suspicion has another code.
inline constexpr std::string_view kStackOverflow = "stack_overflow";
inline constexpr std::string_view kDockingFee = "docking_fee";

// The last of the turns was late.
Result<Finding> explain_lateness(const Subject& subject, std::span<const SeenTurn> turns);
// For a move that was in time, but only just.
std::optional<Finding> notice_thin_margin(const SeenTurn& seen);

// What the subject can see of the end of the last turn: nothing, when it has no means.
Result<Scene> scene_of(const Subject& subject, std::span<const SeenTurn> turns);
std::optional<Finding> notice_stack_overflow(const Footprint& footprint, const Scene& scene);
Finding explain_crash(std::span<const SeenTurn> turns, const Scene& scene);

MemoryUse memory_use(const Footprint& footprint, std::span<const SeenTurn> turns);
std::optional<Finding> notice_fee(const MemoryUse& memory);
std::optional<Finding> notice_refused_memory(std::span<const SeenTurn> turns);

inline bool asks_for_move(const SeenTurn& seen) { return seen.input.starts_with("position"); }

// "100.032 ms". It rounds up, so that what is over a limit never reads as within it.
inline std::string time_text(std::uint64_t charged) {
  constexpr std::uint64_t kMicrosecond = kInstructionsPerMillisecond / 1000;
  const std::uint64_t microseconds = (charged + kMicrosecond - 1) / kMicrosecond;
  return std::format("{}.{:03} ms", microseconds / 1000, microseconds % 1000);
}

}  // namespace drydock::diagnosis
