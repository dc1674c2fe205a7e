// Ctrl-C as an ordinary error, so that destructors stop children and remove unfinished files.
#pragma once

#include <poll.h>

#include <chrono>
#include <span>

#include "drydock/contract/error.h"

namespace drydock {

// From here on SIGINT, SIGTERM and SIGHUP end every wait with `interruption()`.
void catch_interrupts();

bool is_interrupted();
std::unexpected<Error> interruption();

// If a signal was caught, ends the process by it, which is how a shell learns to stop its script.
void pass_on_interrupt();

// Waits as poll does. Returns whether anything is ready.
Result<bool> wait_for(std::span<pollfd> watched, std::chrono::milliseconds timeout);

}  // namespace drydock
