#include "store/visits.h"

#include <nlohmann/json.hpp>

#include "store/compression.h"

namespace drydock::server {

// The reader insists on today's rules for the sake of a replay, and nothing here is replayed.
referee::Record stored_record(Json json) {
  json["rulesVersion"] = kRulesVersion;
  return referee::parse_record(json.dump()).value();
}

std::optional<Visit> visit_with_id(Sql& sql, std::string_view id) {
  std::optional<Visit> visit;
  sql.each(
      "SELECT id, token_hash, engine, side, network, country, started_at, moved_at, ended_at, "
      "void_cause, is_counted, shared_at, body FROM visits WHERE id = ?",
      {id}, [&](Row row) {
        Visit& v = visit.emplace();
        std::string side;
        std::string body;
        row.read(v.id, v.token_hash, v.engine, side, v.network, v.country, v.started_at, v.moved_at,
                 v.ended_at, v.void_cause, v.is_counted, v.shared_at, body);
        v.side =
            side == name_of(referee::Side::First) ? referee::Side::First : referee::Side::Second;
        v.record = stored_record(Json::parse(expanded(body)));
      });
  return visit;
}

void save_visit(Sql& sql, const Visit& v) {
  const auto [winner, reason] = v.record.outcome;
  sql.run(
      "REPLACE INTO visits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {v.id, v.token_hash, v.engine, name_of(v.side), v.network, v.country, v.started_at,
       v.moved_at, v.ended_at, winner.transform([](referee::Side side) { return name_of(side); }),
       name_of(reason), v.void_cause, v.plies(), v.is_counted, v.shared_at,
       Bytes{compressed(to_json(v.record).dump())}});
}

Tally human_record_of(Sql& sql, Id engine) {
  Tally tally;
  sql.each("SELECT sum(wins), sum(draws), sum(losses) FROM visit_totals WHERE engine = ?", {engine},
           [&](Row row) { row.read(tally.wins, tally.draws, tally.losses); });
  return tally;
}

}  // namespace drydock::server
