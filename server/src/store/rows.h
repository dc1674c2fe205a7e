// Engines and authors, as the database holds them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drydock/worker/job.h"
#include "store/sql.h"

namespace drydock::server {

using Id = std::int64_t;
using referee::GameKind;

struct Author {
  Id id = 0;
  std::string name;
  Time created_at;
  std::optional<Time> renamed_at;
  std::optional<Time> first_pass_at;
  // By the operators, or for an engine's abnormal endings.
  bool is_flagged = false;
};

inline Id id_of(const Author& author) { return author.id; }

struct Tally {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  std::int64_t games() const { return wins + draws + losses; }
  // From the opponent's side.
  Tally reversed() const { return {losses, draws, wins}; }
};

struct Entry {
  Id id = 0;
  std::string name;
  GameKind game = GameKind::Chess;
  bool is_reference = false;
  std::string sha256;
  std::int64_t wasm_bytes = 0;
  Time registered_at;
  std::optional<Author> author;
  std::optional<Id> line;
  std::optional<std::string> agent;
  std::string license;
  bool has_contact = false;

  std::optional<Time> compiled_at;
  // Reference engines count as having passed the gate.
  std::optional<Time> passed_at;
  int gate_games = 0;
  int gate_wins = 0;
  int crashes = 0;
  bool is_suspended = false;
  std::optional<Time> rests_until;
  std::optional<Time> retired_at;
  std::optional<std::string> departure;
  std::optional<Id> replaced_by;
  std::optional<std::int64_t> fallen_number;

  Tally record;
  std::int64_t moves = 0;
  double charged = 0;
  double docking = 0;
  std::int64_t peak_bytes = 0;
  std::optional<Time> last_played;

  bool is_active() const { return !retired_at; }
  bool is_in_gate() const { return is_active() && !passed_at; }
  bool can_play(Time now) const {
    return is_active() && compiled_at && !is_suspended && rests_until <= now;
  }
};

// `rest` follows WHERE. Engines are `e` in it, and authors `a`.
std::vector<Entry> engines_where(Sql& sql, const std::string& rest,
                                 const Parameters& parameters = {});
std::vector<Author> authors_where(Sql& sql, const std::string& rest,
                                  const Parameters& parameters = {});

std::optional<Entry> engine_named(Sql& sql, std::string_view name);
// Also by an engine whose name the operators have hidden.
bool is_name_taken(Sql& sql, std::string_view name);
Entry engine_with_id(Sql& sql, Id id);
std::optional<std::string> engine_name(Sql& sql, std::optional<Id> id);
worker::EngineRef contents_of(Sql& sql, const Entry& engine);

std::optional<Author> author_named(Sql& sql, std::string_view name);
std::optional<Author> author_with_key(Sql& sql, std::string_view public_key);

// Adds the engine's row with what every engine has, and its files' rows.
Id insert_engine(Sql& sql, std::string_view name, GameKind game, const Engine& engine, Time now);

}  // namespace drydock::server
