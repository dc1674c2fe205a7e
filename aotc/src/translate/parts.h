// Divides functions into source files that are compiled in parallel and cached one by one.
#pragma once

#include <string>
#include <vector>

#include "manifest.h"
#include "translate/translation.h"

namespace drydock {

struct PartSource {
  Part part;
  std::string text;
  // Macros that the header reads.
  std::string settings = {};
};

// A second name for each function of a part, which stays with it when a hot one takes the first.
inline constexpr std::string_view kQuickPrefix = "quick_";

std::vector<PartSource> divide(const Translation& translation);

}  // namespace drydock
