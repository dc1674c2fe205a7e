#pragma once

#include "drydock/contract/error.h"

namespace drydock {

// From here on, the process can use its channel, grow its memory and exit. Any other system call
// kills it.
Result<> lock_down();

}  // namespace drydock
