// A match as it goes, and its result.
#pragma once

#include "console.h"
#include "drydock/match/match.h"

namespace drydock::cli {

// The estimate and the time left, to follow a progress bar.
std::string progress_text(const match::Plan& plan, const match::Score& score,
                          Clock::duration elapsed);

void show_match(const Console& console, const match::Plan& plan, const match::Score& score);

}  // namespace drydock::cli
