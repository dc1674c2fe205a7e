// How many checks and registrations there may be, and how often.
#pragma once

#include <optional>
#include <string>

#include "arena/arena.h"

namespace drydock::server {

// A network is the keyed hash of an IPv4 address or an IPv6 /48.
using Network = std::string;

std::int64_t checks_today(const Moment& at);
// At least kUnlimited / 2 when there is no limit.
std::int64_t checks_left(const Moment& at, const Network& network);
Answer<> check_network_has_checks(const Moment& at, const Network& network);
Answer<> check_arena_has_checks(const Moment& at);
void count_check(const Moment& at, const Network& network);

std::int64_t engines_past_the_gate(const Moment& at);

enum class Place : std::uint8_t { Open, Reserved };

// The place that a registration would take among today's, if every limit allows one.
Answer<Place> find_place(const Moment& at, const Network& network,
                         const std::optional<Author>& author);

// A condition on engines: one that failed to compile gives back all that it took.
inline constexpr const char* kCountsForLimits =
    "NOT is_reference AND departure IS NOT 'compile_failed'";

}  // namespace drydock::server
