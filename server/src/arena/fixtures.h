// Games from their start to their result. One that has started is in the database, so it is played
// again after a restart, and its result is stored once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/arena.h"
#include "drydock/referee/ratings.h"
#include "json.h"

namespace drydock::server {

inline constexpr std::string_view kGateGame = "gate";
inline constexpr std::string_view kOfficialGame = "official";

struct Fixture {
  std::string id;
  std::string kind;
  referee::BySide<Id> engines;
  std::uint64_t seed = 0;
  Duration movetime{};
  Time started_at;
  int failures = 0;
  Time not_before;

  bool has(Id engine) const { return engines.first == engine || engines.second == engine; }
};

std::string new_game_id();
std::uint64_t new_seed();
// Only what the referee has verified: an explanation can quote an engine.
Json public_record(const referee::Record& record);
// An explanation to give in place of that one.
std::string public_ending(const referee::Record& record);
// Whether a game that has failed `failures` times before may be played again after `error`.
bool is_worth_another_try(const Config& config, int failures, const Error& error);

std::vector<Fixture> fixtures_under_way(Sql& sql);
void start_fixture(const Moment& at, std::string_view kind, referee::BySide<Id> engines);
worker::Job job_of(Sql& sql, const Fixture& fixture);

// A result as the database holds it. Compressing takes long, so it is done before a write begins.
struct PackedResult {
  std::string id;
  referee::Record record;
  std::string public_record = {};
  referee::BySide<std::string> transcripts = {};
};
PackedResult pack(worker::JobResult result);

// Stores a result with all that follows from it, or sets the game up to be tried again. Returns
// what it adds to the ratings.
std::optional<referee::Meeting> take_result(const Moment& at, const PackedResult& result);

}  // namespace drydock::server
