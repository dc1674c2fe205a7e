// Who may start which round, and the openings that it gets.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "arena/arena.h"
#include "rounds/rows.h"
#include "rounds/supplies.h"

namespace drydock::server {

inline constexpr int kMostRoundGames = 32;
// With the opening's. A game that reaches it is a draw.
inline constexpr std::size_t kMostRoundPlies = 200;

// Keyed hashes of a cookie and of an address.
struct RoundVisitor {
  std::string browser;
  std::string network;
};

struct RoundRequest {
  struct Named {
    bool is_model = false;
    std::string name;

    bool operator==(const Named&) const = default;
  };

  std::array<Named, 2> players;
  int games = 0;
  RoundVisitor visitor;
};

std::uint64_t next_opening(Sql& sql);
bool plays_rounds(const Entry& engine);
// The largest round that the arena takes at the moment.
std::int64_t most_round_games(const Moment& at);
// Under the tightest of today's limits. At least kUnlimited / 2 when there is none.
std::int64_t round_games_left(const Moment& at, const RoundVisitor& visitor);
// The id of the browser's round that has not ended.
std::optional<std::string> open_round_of(Sql& sql, const RoundVisitor& visitor);

// Gives the players, and changes nothing.
Answer<std::array<RoundPlayer, 2>> check_round(const Moment& at, const RoundSupplies& supplies,
                                               const RoundRequest& request);
// Puts it at the end of the line, and gives its id.
Answer<std::string> create_round(const Moment& at, const RoundSupplies& supplies,
                                 const RoundRequest& request);

}  // namespace drydock::server
