// Why an engine's own code stopped, in words that follow its name. Every host says the same.
#pragma once

#include <format>
#include <optional>
#include <string>

#include "drydock/contract/limits.h"
#include "drydock/contract/text.h"
#include "drydock/runtime/abi.h"

namespace drydock {

// For a load or a store, which no code reports.
inline constexpr const char* kBadAccessCause = "accessed an address outside its memory";

// Empty for a number that is no reason.
inline std::optional<std::string> describe_stop(DrydockStop reason) {
  switch (reason) {
    case kDrydockLate: return "";
    case kDrydockTooDeep:
      return std::format("went past the call depth limit of {}", with_commas(kMaxCallDepth));
    case kDrydockUnreachable: return "reached an unreachable instruction, as abort() and panics do";
    case kDrydockOutOfBounds: return "copied or filled bytes outside its memory";
    case kDrydockDivisionByZero: return "divided by zero";
    case kDrydockIntegerOverflow: return "divided or converted a number that did not fit";
    case kDrydockNanToInteger: return "converted a NaN to an integer";
    case kDrydockBadIndirectCall: return "called a null or wrongly typed function pointer";
    case kDrydockSegmentOverrun: return "has a segment that does not fit in its memory or table";
  }
  return std::nullopt;
}

}  // namespace drydock
