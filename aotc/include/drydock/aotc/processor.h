#pragma once

#include <string>

#include "drydock/contract/error.h"

namespace drydock {

// The x86-64 level to compile for: this machine's, or a lower one in DRYDOCK_CPU_LEVEL.
Result<int> processor_level();

// Vendor, family and model, which decide what -mtune=native does.
std::string processor_model();

}  // namespace drydock
