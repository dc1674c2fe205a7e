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

// `qualifiers` and `prefix` are for the members, as in CFunction::declaration.
PartSource source_of(const Translation& translation, const std::vector<std::size_t>& members,
                     std::string_view qualifiers = "HIDDEN", std::string_view prefix = "");

std::vector<PartSource> divide(const Translation& translation);

}  // namespace drydock
