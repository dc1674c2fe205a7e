#include <format>

#include "api/views.h"
#include "arena/departures.h"
#include "arena/fixtures.h"
#include "drydock/contract/text.h"
#include "store/compression.h"

namespace drydock::server {
namespace {

using referee::Side;

constexpr int kUsualGames = 50;
constexpr int kMostGames = 200;

// With `viewer`, also as that engine saw it.
Json game_json(Sql& sql, Time end, std::optional<Id> viewer = {}) {
  const auto [id, kind, game, black, white, start, winner, reason, plies, is_rated] =
      sql.all<std::string, std::string, std::string, Id, Id, Time, std::optional<std::string>,
              std::string, int, bool>(
             "SELECT id, kind, game, black, white, started_at, winner, reason, plies, is_rated "
             "FROM games WHERE ended_at = ?",
             {end})
          .at(0);
  const referee::BySide<Id> engines{black, white};
  Json json{{"id", id},
            {"kind", kind},
            {"game", game},
            {"black", or_null(engine_name(sql, black))},
            {"white", or_null(engine_name(sql, white))},
            {"startedAt", iso_text(start)},
            {"endedAt", iso_text(end)},
            {"winner", or_null(winner)},
            {"reason", reason},
            {"plies", plies},
            {"rated", is_rated}};
  for (const Side side : referee::kSides) {
    const auto [outcome, moves, instructions, charged, memory] =
        sql.all<std::string, int, std::uint64_t, std::uint64_t, std::uint64_t>(
               "SELECT outcome, moves, instructions, charged, memory_bytes FROM sides "
               "WHERE engine = ? AND kind = ? AND ended_at = ?",
               {engines[side], kind, end})
            .at(0);
    json["usage"][name_of(side)] = usage_json(moves, {instructions, charged, memory});
    if (engines[side] == viewer)
      json.update({{"side", name_of(side)},
                   {"opponent", json[name_of(opponent_of(side))]},
                   {"result", outcome}});
  }
  return json;
}

Answer<Time> find_game(Sql& sql, std::string_view id) {
  if (const auto end = sql.value<Time>("SELECT ended_at FROM games WHERE id = ?", {id}))
    return *end;
  return refuse("not_found", "There is no finished game with the id " + in_quotes(id));
}

Answer<> read_time(const Request& request, std::string_view name, Time& time) {
  const auto text = request.parameter(name);
  const auto given = text.and_then(parse_time);
  if (text && !given)
    return refuse("bad_request", std::format("{} must be a time in ISO 8601", name));
  time = given.value_or(time);
  return {};
}

Answer<GameFilter> filter_of(Sql& sql, const Request& request) {
  const auto kind = request.parameter("kind");
  const auto engine = request.parameter("engine");
  GameFilter filter{.kind = kind == kGateGame ? kGateGame : kOfficialGame,
                    .outcome = request.parameter("outcome")};
  if (kind && kind != filter.kind) return refuse("bad_request", "kind must be official or gate");
  if (filter.outcome &&
      !(engine && std::ranges::contains(std::array{"win", "loss", "draw"}, *filter.outcome)))
    return refuse("bad_request", "outcome must be win, loss or draw, and needs engine");
  return game_filter(request)
      .transform([&](auto game) { filter.game = game; })
      .and_then([&] { return limit_of(request, kUsualGames, kMostGames); })
      .transform([&](int limit) { filter.limit = limit; })
      .and_then([&] { return read_time(request, "since", filter.since); })
      .and_then([&] { return read_time(request, "before", filter.before); })
      .and_then([&]() -> Answer<> {
        if (!engine) return {};
        return find_engine(sql, *engine).transform([&](const Entry& entry) {
          filter.engine = entry.id;
          if (filter.game.value_or(entry.game) != entry.game) filter.since = filter.before;
        });
      })
      .transform([&] { return filter; });
}

}  // namespace

// Each form of the query has an index that gives its rows in order.
Json games_json(Sql& sql, const GameFilter& filter) {
  std::string query = filter.engine ? "SELECT ended_at FROM sides WHERE engine = ? AND "
                                    : "SELECT ended_at FROM games WHERE ";
  Parameters parameters;
  if (filter.engine) parameters.emplace_back(filter.engine);
  if (filter.outcome || (filter.game && !filter.engine)) {
    query += filter.outcome ? "outcome = ? AND " : "game = ? AND ";
    parameters.push_back(filter.outcome ? Parameter(filter.outcome) : Parameter(filter.game));
  }
  parameters.append_range(Parameters{filter.kind, filter.since, filter.before, filter.limit});
  Json games = Json::array();
  for (const auto& [end] : sql.all<Time>(
           query + "kind = ? AND ended_at > ? AND ended_at < ? ORDER BY ended_at DESC LIMIT ?",
           parameters))
    games.push_back(game_json(sql, end, filter.engine));
  return games;
}

Answer<Reply> get_games(const Call& call) {
  return call.arena.read([&](const Moment& at) {
    return filter_of(at.sql, call.request).transform([&](GameFilter filter) {
      const std::size_t limit = filter.limit++;
      Json games = games_json(at.sql, filter);
      const Json next = games.size() > limit ? games[limit - 1]["endedAt"] : Json();
      if (games.size() > limit) games.erase(limit);
      return json_reply({{"games", std::move(games)}, {"next", next}});
    });
  });
}

Answer<Json> record_json(Sql& sql, std::string_view id) {
  return find_game(sql, id).transform([&](Time end) {
    return record_view(
        game_json(sql, end),
        Json::parse(expanded(
            sql.value<std::string>("SELECT body FROM records WHERE ended_at = ?", {end}).value())));
  });
}

Answer<Reply> get_transcript(const Call& call) {
  const std::string& id = call.request.arguments[1];
  return call.arena.read([&](const Moment& at) -> Answer<Reply> {
    const auto engine = owned_engine(at.sql, call.request.arguments[0], bearer_token(call.request));
    const auto end = engine.and_then([&](const Entry&) { return find_game(at.sql, id); });
    if (!end) return std::unexpected(end.error());
    const Json game = game_json(at.sql, *end, engine->id);
    if (!game.contains("side"))
      return refuse("not_found", std::format("{} did not play that game", engine->name));
    const auto body = at.sql.value<std::string>(
        "SELECT body FROM transcripts WHERE ended_at = ? AND engine = ?", {*end, engine->id});
    if (!body)
      return refuse("transcript_expired", std::format("Transcripts are kept for {} days",
                                                      at.config.keep_transcripts_days));
    return json_reply({{"id", id},
                       {"engine", engine->name},
                       {"side", game["side"]},
                       {"turns", Json::parse(expanded(*body))}});
  });
}

}  // namespace drydock::server
