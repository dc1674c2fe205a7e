#pragma once

#include <string>
#include <string_view>

namespace drydock {

// Gives 32-bit address registers to each operand that optimise/lower_accesses.cpp marked with %gs.
// LLVM has no way to ask for them.
//
// Memory lies in the low 4 GiB with nothing else there, so a wrapped address either is the right
// one or faults.
std::string wrap_addresses(std::string_view assembly);

}  // namespace drydock
