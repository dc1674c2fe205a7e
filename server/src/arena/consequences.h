// What a finished game means for an engine that played it: the gate, retirement and suspension.
#pragma once

#include "arena/arena.h"

namespace drydock::server {

inline constexpr std::string_view kCpuGuard = "cpu_guard";

void draw_consequences(const Moment& at, bool is_gate_game, Id id, referee::Side side,
                       const referee::Record& record);

}  // namespace drydock::server
