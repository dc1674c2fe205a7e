// The functions that training found hot, as one source file for the whole optimiser.
#pragma once

#include "translate/parts.h"

namespace drydock {

// One part, or none when nothing is worth optimising.
std::vector<PartSource> hot_parts(const Translation& translation);

}  // namespace drydock
