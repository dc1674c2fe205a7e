// A round's way from the line to the standings. Each step is one transaction.
#pragma once

#include <vector>

#include "arena/arena.h"
#include "rounds/rows.h"

namespace drydock::server {

std::int64_t round_games_running(Sql& sql);
std::int64_t rounds_waiting(Sql& sql);

// Starts those at the head of the line for which there is room.
std::vector<Round> admit_rounds(const Moment& at);
// Returns whether that has finished the round, whose games then count.
bool end_round_game(const Moment& at, const Round& round, RoundBoard board,
                    const referee::Record& record);

// For an arena that is starting.
void stop_open_rounds(const Moment& at);
// Who started a round matters only to today's limits, and while it runs.
void forget_round_visitors(const Moment& at);

}  // namespace drydock::server
