// Constant expressions. No global can be imported, so each has a value that is known here.
#pragma once

#include <cstdint>

#include "admission/declarations.h"
#include "admission/reader.h"

namespace drydock {

Constant read_constant(Reader& reader, ValueType type, Declarations& declarations);

// A reference to a function, which ref.func may name from now on.
Constant reference_to(std::uint32_t function, Declarations& declarations);

std::uint32_t low_word_of(const Constant& constant);

}  // namespace drydock
