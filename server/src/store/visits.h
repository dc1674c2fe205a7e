// Games against people, as the database holds them.
#pragma once

#include <optional>
#include <string>

#include "drydock/referee/record.h"
#include "json.h"
#include "store/rows.h"

namespace drydock::server {

struct Visit {
  std::string id;
  std::string token_hash;
  Id engine = 0;
  // The person's.
  referee::Side side = referee::Side::First;
  // Known only until the game ends.
  std::optional<std::string> network = {};
  std::optional<std::string> country = {};
  Time started_at;
  Time moved_at;
  std::optional<Time> ended_at = {};
  // abandoned, engine_left or arena_failed.
  std::optional<std::string> void_cause = {};
  bool is_counted = false;
  std::optional<Time> shared_at = {};
  // It has no names, and nothing that an engine wrote.
  referee::Record record = {};

  std::size_t plies() const { return record.moves.size(); }
  static referee::Side side_at(std::size_t ply) { return referee::kSides[ply % 2]; }
  bool awaits_person() const { return !ended_at && side_at(plies()) == side; }
  bool awaits_engine() const { return !ended_at && side_at(plies()) != side; }
};

// Reads what the arena wrote, under whatever version of the rules. Damage is an exception.
referee::Record stored_record(Json json);

std::optional<Visit> visit_with_id(Sql& sql, std::string_view id);
// Adds it, or replaces what was there.
void save_visit(Sql& sql, const Visit& visit);

// An engine's games against people that count, from its own side.
Tally human_record_of(Sql& sql, Id engine);

}  // namespace drydock::server
