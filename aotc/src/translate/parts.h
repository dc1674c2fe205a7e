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
};

std::vector<PartSource> divide(const Translation& translation);

}  // namespace drydock
