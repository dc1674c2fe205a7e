#pragma once

#include <string>

#include "meter/layout.h"

namespace drydock::browser {

// The locals and code of one of the engine's functions, or of the forwarder for one of its imports.
std::string metered_body(const Layout& layout, std::size_t function, bool is_in_table);

}  // namespace drydock::browser
