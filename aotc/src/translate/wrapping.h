#pragma once

#include <string>
#include <string_view>

namespace drydock {

// WebAssembly adds addresses modulo 2^32. An x86 instruction with 32-bit address registers does so
// for free, but LLVM spends a separate instruction on each sum. So hot code adds in 64 bits and
// marks those accesses with %gs, and this gives each marked operand its 32-bit registers instead.
//
// Memory lies in the low 4 GiB with nothing else there, so a wrapped address either is the right
// one or faults.
std::string wrap_addresses(std::string_view assembly);

}  // namespace drydock
