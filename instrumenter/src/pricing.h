// Prices the submitted code before Binaryen sees it, since Binaryen's reader adds and drops
// instructions. Each straight run of code starts with a call to a marker function, whose operand is
// the run's price; the counter pass lowers the markers.
#pragma once

#include <cstdint>
#include <string>

#include "drydock/instrumenter/module.h"

namespace drydock {

// A longer run is split, which gives the counter pass a place for a test.
inline constexpr std::uint32_t kMaxRunPrice = 100'000;

// A module of code alone: the functions, then the markers; the globals, then one that stands for
// every ref.func. It has no names, no segments, no dead code and no instruction that reads a
// segment, all of which can trip Binaryen or wasm2c. With `marks_heavy`, a second marker gives the
// part of a run's price that is for heavy instructions.
std::string price(const Module& module, bool marks_heavy = false);

}  // namespace drydock
