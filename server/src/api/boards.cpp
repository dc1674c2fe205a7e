// The arena as a whole: its status, its leaderboards and its fallen.

#include <format>

#include "api/views.h"
#include "arena/departures.h"
#include "arena/fixtures.h"
#include "arena/pause.h"
#include "arena/references.h"
#include "drydock/contract/text.h"

namespace drydock::server {
namespace {

constexpr std::size_t kTopRows = 50;
constexpr int kUsualFallen = 50;
constexpr int kMostFallen = 200;

bool is_calibrating(const Moment& at) {
  return at.now < at.sql.value<Time>("SELECT opened_at FROM arena").value() +
                      std::chrono::days(at.config.calibration_days);
}

Json row_json(const Moment& at, const Standing& standing) {
  const auto& [engine, rating, rank, next] = standing;
  Json json = rating_json(&standing);
  json.update(engine_json(at, engine));
  json["group"] = rating.group;
  json["logo"] = logo_json(at, engine);
  json["next"] = next ? Json{{"name", next->name},
                             {"diff", rounded(next->difference)},
                             {"error95", rounded(next->error95)}}
                      : Json();
  json.update(tally_json(engine.record));
  json.update(efficiency_json(engine));
  return json;
}

Json fallen_json(Sql& sql, GameKind game) {
  std::map<Time, int> days;
  const auto falls =
      sql.all<Time>("SELECT retired_at FROM engines WHERE game = ? AND fallen_number > 0", {game});
  for (const auto& [time] : falls) ++days[start_of_day(time)];
  if (days.empty()) return {{"total", 0}, {"first", nullptr}, {"perDay", Json::array()}};
  const Time first = days.begin()->first;
  std::vector<int> per_day((days.rbegin()->first - first) / kDay + 1);
  for (const auto& [day, count] : days) per_day[(day - first) / kDay] = count;
  return {{"total", falls.size()}, {"first", day_text(first)}, {"perDay", per_day}};
}

Json fall_json(const Moment& at, const Entry& engine) {
  Json json{{"no", *engine.fallen_number}};
  json.update(engine_json(at, engine));
  json.update({{"fellAt", iso_text(*engine.retired_at)},
               {"reason", departure_of(engine).reason},
               {"message", departure_of(engine).message},
               {"record", tally_json(engine.record)}});
  return json;
}

Json checks_json(const Moment& at) {
  const std::int64_t checks = checks_today(at);
  if (checks < at.config.checks_per_day) return {{"exhausted", false}};
  const std::int64_t top_ten = at.sql.number(
      "SELECT sum(count) FROM (SELECT count FROM checks WHERE day = ? ORDER BY count DESC LIMIT "
      "10)",
      {at.today()});
  return {{"exhausted", true},
          {"lines", at.sql.number("SELECT count(*) FROM checks WHERE day = ?", {at.today()})},
          {"topTenShare", checks == 0 ? 0 : (100 * top_ten + checks / 2) / checks}};
}

Json playing_json(Sql& sql) {
  Json games = Json::array();
  for (const Fixture& fixture : fixtures_under_way(sql))
    games.push_back(fixture_json(sql, fixture));
  return games;
}

Answer<Reply> leaderboard_in(const std::map<GameKind, Reply>& boards, const Request& request) {
  return game_filter(request).transform(
      [&](auto game) { return boards.at(game.value_or(GameKind::Chess)); });
}

}  // namespace

Published write_leaderboards(const Moment& at, Standings standings) {
  Published published{std::move(standings), {}, {}};
  for (const auto& [game, table] : published.standings.tables) {
    Json top = Json::array();
    Json full = Json::array();
    std::size_t rows = 0;
    std::int64_t lost = 0;
    for (const Standing& standing : table) {
      const Entry& engine = standing.engine;
      full.push_back(row_json(at, standing));
      if (rows < kTopRows || (engine.is_reference && engine.is_active()))
        top.push_back(full.back());
      if (!is_gate_engine(engine)) ++rows;
      lost += engine.record.losses;
    }
    Json board{{"game", name_of(game)},
               {"updatedAt", iso_text(published.standings.made_at)},
               {"calibrating", is_calibrating(at)},
               {"anchor", {{"name", anchor_name(game)}, {"rate", kAnchorRate}}},
               {"counts", {{"overall", rows}}},
               {"fallen", fallen_json(at.sql, game)},
               {"gamesLost", lost},
               {"overall", std::move(top)}};
    published.top[game] = json_reply(board);
    board["overall"] = std::move(full);
    published.full[game] = json_reply(board);
  }
  return published;
}

Answer<Reply> get_leaderboard(const Call& call) {
  return leaderboard_in(call.published.top, call.request);
}

Answer<Reply> get_full_leaderboard(const Call& call) {
  return leaderboard_in(call.published.full, call.request);
}

Answer<Reply> get_status(const Call& call) {
  return call.arena.read([](const Moment& at) {
    const auto pause = pause_of(at);
    return json_reply(
        {{"now", iso_text(at.now)},
         {"paused", pause.has_value()},
         {"reason", pause ? reason_json(pause->code, pause->message) : Json()},
         {"resumesAt", or_null(pause ? pause->resumes_at : std::nullopt)},
         {"calibrating", is_calibrating(at)},
         {"operatorContact",
          at.config.operator_contact.empty() ? Json() : Json(at.config.operator_contact)},
         {"rulesVersion", kRulesVersion},
         {"movetime", at.config.move_time_ms},
         {"engines", engines_past_the_gate(at)},
         {"gamesToday", at.sql.number("SELECT games FROM days WHERE day = ?", {at.today()})},
         {"playing", playing_json(at.sql)},
         {"checks", checks_json(at)}});
  });
}

Answer<Reply> get_all_fallen(const Call& call) {
  const auto game = game_named(call.request.arguments[0]);
  const auto limit = limit_of(call.request, kUsualFallen, kMostFallen);
  if (!game || !limit) return std::unexpected(game ? limit.error() : game.error());
  const auto before = parse_count(
      call.request.parameter("before").value_or(std::to_string(kUnlimited)), kUnlimited);
  if (!before) return refuse("bad_request", "before must be the number of a fallen engine");
  return call.arena.read([&](const Moment& at) {
    Json fallen = Json::array();
    for (const Entry& engine :
         engines_where(at.sql, "game = ? AND fallen_number < ? ORDER BY fallen_number DESC LIMIT ?",
                       {*game, before, *limit}))
      fallen.push_back(fall_json(at, engine));
    const Json next = fallen.empty() || fallen.back()["no"] == 1 ? Json() : fallen.back()["no"];
    return json_reply({{"fallen", std::move(fallen)}, {"next", next}});
  });
}

Answer<Reply> get_fallen(const Call& call) {
  const auto& arguments = call.request.arguments;
  return game_named(arguments[0]).and_then([&](GameKind game) {
    return call.arena.read([&](const Moment& at) -> Answer<Reply> {
      for (const Entry& engine : engines_where(at.sql, "game = ? AND fallen_number = ?",
                                               {game, parse_count(arguments[1], kUnlimited)}))
        return json_reply(fall_json(at, engine));
      return refuse("not_found", std::format("No {} engine has fallen as number {}", name_of(game),
                                             in_quotes(arguments[1])));
    });
  });
}

}  // namespace drydock::server
