// The forum's replies, for people. Nothing in a reply can steer the terminal, and a post's lines
// are set in, so that none can pass for the head of another.
#pragma once

#include "console.h"

namespace drydock::cli {

// `json` at `pointer` if that is a whole number, or else 0.
std::int64_t number_at(const Json& json, const std::string& pointer);

void show_threads(const Console& console, const Json& page);
void show_thread(const Console& console, const Json& page);

}  // namespace drydock::cli
