// The passes, in the order in which they run. Each file explains its own.
#pragma once

#include "ir/program.h"

namespace drydock {

void canonicalise_nans(Program& program);
void share_scratch_locals(Program& program);
void check_call_depth(Program& program);
void count_instructions(Program& program);

}  // namespace drydock
