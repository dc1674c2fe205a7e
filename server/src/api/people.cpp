// What anyone may know of games against people. None of it tells who played.

#include "api/views.h"

namespace drydock::server {
namespace {

constexpr int kUsualShared = 20;
constexpr int kMostShared = 100;
// No engine can have this name.
constexpr std::string_view kPersonsName = "A person";

// `row` goes on with the engines' wins, draws and losses.
Json score_json(Row& row) {
  Tally tally;
  row.read(tally.wins, tally.draws, tally.losses);
  return {{"peopleWon", tally.losses},
          {"aiWon", tally.wins},
          {"drawn", tally.draws},
          {"games", tally.games()}};
}

}  // namespace

std::optional<Json> shared_record_json(Sql& sql, std::string_view id) {
  const auto visit = visit_with_id(sql, id);
  if (!visit || !visit->shared_at) return {};
  const referee::Record& record = visit->record;
  const auto [winner, reason] = record.outcome;
  Json json{{"id", id},
            {"kind", "human"},
            {"game", name_of(record.settings.game)},
            {"person", name_of(visit->side)},
            {"startedAt", iso_text(visit->started_at)},
            {"endedAt", or_null(visit->ended_at)},
            {"winner", winner ? Json(name_of(*winner)) : Json()},
            {"reason", name_of(reason)},
            {"plies", visit->plies()},
            {"rated", false}};
  for (const referee::Side side : referee::kSides) {
    json[name_of(side)] =
        side == visit->side ? Json(kPersonsName) : or_null(engine_name(sql, visit->engine));
    json["usage"][name_of(side)] =
        usage_json(std::ranges::count(record.moves, side, &referee::MoveRecord::side),
                   total_usage(record, side));
  }
  return record_view(json, public_record(record));
}

Answer<Reply> get_opponents(const Call& call) {
  return call.arena.read([&](const Moment& at) {
    Json engines = Json::array();
    for (const Entry& engine : engines_where(at.sql, "retired_at IS NULL ORDER BY +e.id")) {
      if (!plays_visitors(engine)) continue;
      Json& row = engines.emplace_back(engine_json(at, engine));
      row.update(rating_json(call.published.standings.of(engine)));
      row["humanRecord"] = tally_json(human_record_of(at.sql, engine.id));
    }
    return json_reply({{"open", at.config.visitor_games_per_day != 0},
                       {"abandonMinutes", at.config.abandon_minutes},
                       {"keepDays", at.config.keep_visitor_games_days},
                       {"engines", std::move(engines)}});
  });
}

Answer<Reply> get_shared(const Call& call) {
  const auto wanted = game_filter(call.request);
  const auto limit = limit_of(call.request, kUsualShared, kMostShared);
  if (!wanted || !limit) return std::unexpected(wanted ? limit.error() : wanted.error());
  return call.arena.read([&](const Moment& at) {
    Json games = Json::array();
    for (const auto& [id, game, engine, side, winner, reason, plies, end] :
         at.sql.all<std::string, std::string, std::string, std::string, std::optional<std::string>,
                    std::string, int, Time>(
             "SELECT v.id, game, name, side, winner, reason, plies, ended_at FROM visits v "
             "CROSS JOIN engines e ON e.id = engine WHERE shared_at IS NOT NULL "
             "AND (?1 IS NULL OR game = ?1) ORDER BY shared_at DESC, v.rowid DESC LIMIT ?2",
             {*wanted, *limit})) {
      games.push_back({{"id", id},
                       {"game", game},
                       {"engine", engine},
                       {"result", {{"winner", or_null(winner)}, {"reason", reason}}},
                       {"plies", plies},
                       {"endedAt", iso_text(end)}});
      // The contract's list has just the fields above.
      if (call.request.parameter("sides") == "true") games.back()["person"] = side;
    }
    return json_reply({{"games", std::move(games)}});
  });
}

Answer<Reply> get_scoreboard(const Call& call) {
  return call.arena.read([](const Moment& at) {
    const std::string sums = "sum(t.wins), sum(t.draws), sum(t.losses) FROM visit_totals t ";
    Json json{{"games", Json::object()}, {"countries", Json::array()}};
    for (const GameKind game : referee::kGameKinds)
      at.sql.each("SELECT " + sums + "JOIN engines ON id = engine WHERE game = ?", {game},
                  [&](Row row) { json["games"][name_of(game)] = score_json(row); });
    at.sql.each(
        "SELECT country, " + sums +
            "WHERE country != '' GROUP BY country ORDER BY sum(wins + draws + losses) DESC, "
            "country",
        {}, [&](Row row) {
          std::string country;
          row.read(country);
          json["countries"].emplace_back(Json{{"country", country}}).update(score_json(row));
        });
    return json_reply(json);
  });
}

Answer<Reply> get_where(const Call& call) {
  return json_reply({{"country", call.request.country.value_or("")}});
}

}  // namespace drydock::server
