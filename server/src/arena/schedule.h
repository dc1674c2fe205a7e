// Which game is next.
#pragma once

#include <optional>

#include "arena/fixtures.h"

namespace drydock::server {

struct Proposal {
  std::string_view kind;
  referee::BySide<Id> engines;
};

class RatingBook;

// Empty when the pace, the limits and the margins call for none now.
std::optional<Proposal> next_game(const Moment& at, const RatingBook& ratings);

// When the pace next allows an official game.
Time next_official_time(const Moment& at);

// Gate games and those under way too.
std::int64_t games_in_last_day(const Moment& at, Id engine);

}  // namespace drydock::server
