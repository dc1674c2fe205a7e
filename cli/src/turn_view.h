// An engine's turns, and what is made of them, for people.
#pragma once

#include "console.h"
#include "drydock/diagnosis/diagnosis.h"

namespace drydock::cli {

// Its input unless that was just typed, its output, its WASI calls if it has them, and its cost.
void show_turn(const Console& console, const diagnosis::SeenTurn& seen, bool shows_input = true);

// The findings, the memory, and the end of standard error.
void show_diagnosis(const Console& console, const diagnosis::Diagnosis& diagnosis);

// "97.125 ms"
std::string milliseconds_text(std::uint64_t charged);

}  // namespace drydock::cli
