// A short game of an engine against itself, to learn where its time goes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "drydock/aotc/compiler.h"

namespace drydock {

// Plays `game`, or else each game whose handshake the engine answers, and returns the counters of
// the training build `object`. Whatever the engine does is a profile; only the arena can fail.
Result<std::vector<std::uint64_t>> train(std::string_view object, const Engine& engine,
                                         std::optional<referee::GameKind> game,
                                         const BuildOptions& options);

}  // namespace drydock
