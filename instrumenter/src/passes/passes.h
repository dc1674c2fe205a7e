// The passes, in the order in which they run. Each file explains its own.
#pragma once

#include <span>

#include "ir/program.h"

namespace drydock {

void canonicalise_nans(Program& program);
void share_scratch_locals(Program& program);
// Returns the number of counters.
std::size_t count_branches(Program& program);
void apply_profile(Program& program, std::span<const std::uint64_t> counters);
void check_call_depth(Program& program);
void count_instructions(Program& program);
void trace_calls(Program& program);

}  // namespace drydock
