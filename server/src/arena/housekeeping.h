// What happens because time passes.
#pragma once

#include <set>
#include <string>

#include "arena/arena.h"

namespace drydock::server {

// Counts `elapsed` against each engine that could have played its gate game, and fails those that
// are out of time. Compiling, a game under way, a suspension and a missing baseline are our own
// delays.
void run_gate_clocks(const Moment& at, Duration elapsed);

// Returns whether any engine's files are due to be deleted.
bool expire(const Moment& at);

// The hashes of what engines still need.
std::set<std::string> blobs_in_use(Sql& sql);
std::set<std::string> engines_in_use(Sql& sql);

}  // namespace drydock::server
