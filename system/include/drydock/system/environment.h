#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "drydock/contract/error.h"

namespace drydock {

// An empty variable counts as one that is not set.
std::optional<std::string> from_environment(const char* name);

Result<std::optional<std::uint64_t>> number_from_environment(const char* name, std::uint64_t least,
                                                             std::uint64_t most);

unsigned usable_cores();

}  // namespace drydock
