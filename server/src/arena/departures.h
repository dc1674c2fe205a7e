// How engines leave official games.
#pragma once

#include <string_view>

#include "arena/arena.h"

namespace drydock::server {

struct Departure {
  // As the database and the gate's status have it.
  std::string_view code;
  // As `retired.reason` has it.
  std::string_view reason;
  bool is_a_fall;
  std::string_view message;
};

inline constexpr Departure kLostAtGate{
    "gate_failed", "gate_failed", true,
    "It lost a gate game. Improve it, and register it under a new name."};
inline constexpr Departure kDrewAtGate{"gate_all_draws", "gate_failed", true,
                                       "It drew every gate game, and the gate needs a win."};
inline constexpr Departure kLateAtGate{
    "gate_timed_out", "gate_failed", true,
    "Its gate games did not finish in time. Register it under a new name."};
inline constexpr Departure kNotCompiled{"compile_failed", "compile_failed", false,
                                        "It could not be compiled within the limits, and used up "
                                        "no registration. `drydock compile` says why."};
inline constexpr Departure kCrashedTooOften{"abnormal_endings", "abnormal_endings", true,
                                            "It lost too many games by ending abnormally."};
inline constexpr Departure kReplaced{"replaced", "replaced", false,
                                     "A newer version took its place."};
inline constexpr Departure kWithdrawn{"withdrawn", "withdrawn", false, "Its owner removed it."};
inline constexpr Departure kRemoved{"removed", "removed", false, "The operators removed it."};

// For an engine that has left.
const Departure& departure_of(const Entry& engine);

// Does nothing to one that has left already.
void retire(const Moment& at, const Entry& engine, const Departure& departure);
// Also deletes its contact.
void remove_engine(const Moment& at, const Entry& engine, const Departure& departure);

void pass_gate(const Moment& at, const Entry& engine);

// The engine called `name`, for the holder of its token.
Answer<Entry> owned_engine(Sql& sql, std::string_view name, std::string_view token);

}  // namespace drydock::server
