// The pieces that several requests and replies share.
#pragma once

#include <nlohmann/json.hpp>

#include "api/handlers.h"
#include "arena/fixtures.h"
#include "drydock/referee/json.h"

namespace drydock::server {

using referee::or_null;
inline Json or_null(const std::optional<Time>& time) { return or_null(time.transform(iso_text)); }

// To a tenth of a point.
double rounded(double rate);
Json reason_json(std::string_view code, std::string_view message);

Answer<GameKind> game_named(std::string_view name);
// The parameter `game`, if there is one.
Answer<std::optional<GameKind>> game_filter(const Request& request);
Answer<int> limit_of(const Request& request, int usual, int most);
// Empty when there is none.
std::string bearer_token(const Request& request);
// A field of a body that is a JSON object.
std::optional<std::string> string_in(const Request& request, const char* field);
// Fills each string from the field of that name, which may be null or left out.
Answer<> read_strings(const Request& request, const std::map<std::string, std::string*>& fields);
// A keyed hash of the source, so that the database holds no address.
Network network_of(const Call& call);

// Who and what an engine is.
Json engine_json(const Moment& at, const Entry& engine);
Json sponsor_json(const Moment& at, const std::optional<Author>& author);
// Null unless it is being shown.
Json logo_json(const Moment& at, const Entry& engine);
Json retirement_json(Sql& sql, const Entry& engine);
Json tally_json(const Tally& tally);
Json efficiency_json(const Entry& engine);
// rank, rate and error95, which are null where there is none, and whether it is provisional.
Json rating_json(const Standing* standing);
Json files_json(const Engine& engine);
// Of the engines that `condition` picks.
Json history_json(Sql& sql, std::string_view condition, const Parameters& parameters);

Json fixture_json(Sql& sql, const Fixture& fixture);
Json usage_json(std::size_t moves, const referee::Usage& usage);
// `game` is as a list of games has it, and `play` as `public_record` does.
Json record_view(const Json& game, const Json& play);
// Of a gate game or an official one.
Answer<Json> record_json(Sql& sql, std::string_view id);

// Of a game against a person that has been shared.
std::optional<Json> shared_record_json(Sql& sql, std::string_view id);

// With each board as it stands.
Answer<Json> round_json(const Call& call, const std::string& id);

// Newest first.
struct GameFilter {
  std::string_view kind;
  std::optional<GameKind> game = {};
  std::optional<Id> engine = {};
  std::optional<std::string> outcome = {};
  Time since = Time::min();
  Time before = Time::max();
  int limit = 0;
};
Json games_json(Sql& sql, const GameFilter& filter);

}  // namespace drydock::server
