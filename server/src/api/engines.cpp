#include <format>

#include "api/views.h"
#include "arena/authors.h"
#include "arena/departures.h"
#include "arena/pause.h"
#include "arena/references.h"
#include "arena/schedule.h"

namespace drydock::server {
namespace {

constexpr int kUsualEngines = 300;
constexpr int kMostEngines = 1000;
constexpr int kRecentGames = 10;
constexpr int kMostOpponents = 200;

std::string_view gate_state(const Entry& engine) {
  if (engine.is_reference) return "exempt";
  if (engine.passed_at) return "passed";
  return engine.is_active() ? "pending" : "failed";
}

Json gate_reason(const Moment& at, const Entry& engine) {
  if (engine.passed_at) return nullptr;
  if (!engine.is_active()) {
    const Departure& departure = departure_of(engine);
    const bool is_the_gates = departure.is_a_fall || departure.code == kNotCompiled.code;
    return is_the_gates ? reason_json(departure.code, departure.message) : Json();
  }
  if (engine.is_suspended)
    return reason_json("waiting_for_gate_game",
                       "It is suspended for taking too much real time. Ask the operators.");
  const auto has_it = [&](const Fixture& fixture) { return fixture.has(engine.id); };
  const bool is_playing = std::ranges::any_of(fixtures_under_way(at.sql), has_it);
  if (!is_playing && !baseline_of(at.sql, engine.game))
    return reason_json("baseline_unavailable",
                       "The gate engine cannot play now. The wait does not count.");
  if (is_playing || engine.gate_games > 0)
    return reason_json("gate_in_progress", "Its gate games have begun.");
  return reason_json("waiting_for_gate_game", engine.compiled_at
                                                  ? "It is waiting for its first gate game."
                                                  : "It is being compiled.");
}

Json gate_json(const Moment& at, const Entry& engine) {
  return {
      {"state", gate_state(engine)},
      {"baseline", baseline_name(engine.game)},
      {"games", engine.gate_games},
      {"maxGames", at.config.gate_games},
      {"reason", gate_reason(at, engine)},
      {"results",
       engine.is_reference
           ? Json::array()
           : games_json(at.sql, {.kind = kGateGame, .engine = engine.id, .limit = kRecentGames})}};
}

Json why_unrated(const Entry& engine) {
  if (engine.is_in_gate()) return reason_json("gate_pending", "It has not passed the gate yet.");
  if (!engine.passed_at && departure_of(engine).is_a_fall)
    return reason_json("gate_failed", "It did not pass the gate.");
  if (!engine.is_active())
    return reason_json("retired", "It left before an official game counted.");
  return reason_json("no_games_yet", "No official game of its has counted yet.");
}

Json why_provisional(const Standing& standing) {
  if (is_gate_engine(standing.engine)) return nullptr;
  switch (standing.rating.need) {
    case referee::Need::Games:
      return reason_json("needs_games",
                         std::format("A rank needs {} games.", referee::kGamesToRank));
    case referee::Need::Win: return reason_json("needs_a_win", "A rank needs a win, or two draws.");
    case referee::Need::Loss:
      return reason_json(
          "needs_a_loss",
          "A rank needs a loss, or two draws. Until then the rating is a lower bound.");
    default: return nullptr;
  }
}

Json rating_with_reasons(const Call& call, const Entry& engine) {
  const Standing* standing = call.published.standings.of(engine);
  Json json = rating_json(standing);
  json["provisional"] = standing == nullptr ? Json() : why_provisional(*standing);
  json["unrated"] = standing == nullptr ? why_unrated(engine) : Json();
  return json;
}

Json why_not_verified(const Moment& at, Verification verification) {
  using enum Verification::State;
  switch (verification.state) {
    case Unsigned: return reason_json("unsigned", "Sign your registrations with an author key.");
    case NoGatePass:
      return reason_json("no_gate_pass",
                         std::format("Pass the gate with one engine, and wait {} days.",
                                     at.config.verified_after_days));
    case GateTooRecent:
      return reason_json(
          "gate_too_recent",
          std::format("Days left until Verified: {}.",
                      std::chrono::ceil<std::chrono::days>(verification.from - at.now).count()));
    case Flagged:
      return reason_json("flagged", "Ask the operators if you think that this is a mistake.");
    default: return nullptr;
  }
}

Json author_json(const Moment& at, const Entry& engine) {
  const Verification verification = verification_of(engine.author, at.config, at.now);
  return {
      {"name", or_null(engine.author.transform([](const Author& author) { return author.name; }))},
      {"verified", verification.is_verified()},
      {"reason", why_not_verified(at, verification)},
      {"sponsor", sponsor_json(at, engine.author)}};
}

Json official_json(const Moment& at, const Entry& engine) {
  const std::int64_t cap = at.config.engine_games_per_day;
  return {{"paused", pause_of(at).has_value()},
          {"suspended", engine.is_suspended},
          {"gamesLast24h", games_in_last_day(at, engine.id)},
          {"limit", engine.is_reference || cap == kUnlimited ? Json() : Json(cap)}};
}

Json last_game(Sql& sql, const Entry& engine) {
  for (const std::string_view kind : {kOfficialGame, kGateGame})
    if (Json games = games_json(sql, {.kind = kind, .engine = engine.id, .limit = 1});
        !games.empty())
      return games[0];
  return nullptr;
}

std::string_view build_state(const Entry& engine) {
  if (engine.departure == kNotCompiled.code) return kNotCompiled.code;
  return engine.compiled_at ? "compiled" : "pending";
}

Json opponents_json(Sql& sql, const Entry& engine) {
  Json opponents = Json::array();
  for (const auto& [name, wins, draws, losses] : sql.all<std::string, int, int, int>(
           "SELECT name, m.wins, m.draws, m.losses FROM (SELECT * FROM meetings WHERE engine = ? "
           "ORDER BY wins + draws + losses DESC LIMIT ?) m JOIN engines ON id = opponent "
           "ORDER BY m.wins + m.draws + m.losses DESC, name",
           {engine.id, kMostOpponents})) {
    opponents.push_back({{"name", name}});
    opponents.back().update(tally_json({wins, draws, losses}));
  }
  return opponents;
}

// Their paths are their author's words, and so not public.
Json stored_files_json(Sql& sql, const Entry& engine) {
  Json files = Json::array();
  for (const auto& [bytes, hash] : sql.all<std::int64_t, std::string>(
           "SELECT bytes, sha256 FROM engine_files WHERE engine = ?", {engine.id}))
    files.push_back({{"bytes", bytes}, {"sha256", hash}});
  return files;
}

Answer<Reply> about_engine(const Call& call, const auto& describe) {
  return call.arena.read([&](const Moment& at) {
    return find_engine(at.sql, call.request.arguments[0]).transform([&](const Entry& engine) {
      return json_reply(describe(at, engine));
    });
  });
}

Json list_json(const Moment& at, std::optional<GameKind> game, const std::optional<Entry>& before,
               int limit) {
  std::vector<Entry> engines =
      engines_where(at.sql, "e.id < ?1 AND (?2 IS NULL OR +game = ?2) ORDER BY e.id DESC LIMIT ?3",
                    {before ? before->id : kUnlimited, game, limit + 1});
  Json json{{"engines", Json::array()},
            {"next", std::ssize(engines) > limit ? Json(engines[limit - 1].name) : Json()}};
  for (const Entry& engine : engines | std::views::take(limit)) {
    Json& row = json["engines"].emplace_back(engine_json(at, engine));
    row.update({{"rawSha256", engine.sha256},
                {"bytes", engine.wasm_bytes},
                {"gate", gate_state(engine)},
                {"retiredAt", or_null(engine.retired_at)}});
  }
  return json;
}

}  // namespace

Answer<Reply> get_engines(const Call& call) {
  const auto game = game_filter(call.request);
  const auto limit = limit_of(call.request, kUsualEngines, kMostEngines);
  if (!game || !limit) return std::unexpected(game ? limit.error() : game.error());
  return call.arena.read([&](const Moment& at) -> Answer<Reply> {
    const auto page = [&](const std::optional<Entry>& before) {
      return json_reply(list_json(at, *game, before, *limit));
    };
    const auto before = call.request.parameter("before");
    return before ? find_engine(at.sql, *before).transform(page) : page({});
  });
}

Answer<Reply> get_engine_status(const Call& call) {
  return about_engine(call, [&](const Moment& at, const Entry& engine) {
    return Json{{"name", engine.name},
                {"game", name_of(engine.game)},
                {"active", engine.is_active()},
                {"build", build_state(engine)},
                {"gate", gate_json(at, engine)},
                {"rating", rating_with_reasons(call, engine)},
                {"record", tally_json(engine.record)},
                {"abnormalEndings", engine.crashes},
                {"official", official_json(at, engine)},
                {"retired", retirement_json(at.sql, engine)},
                {"lastGame", last_game(at.sql, engine)},
                {"author", author_json(at, engine)}};
  });
}

Answer<Reply> get_engine_profile(const Call& call) {
  return about_engine(call, [&](const Moment& at, const Entry& engine) {
    Json json = engine_json(at, engine);
    const Json rating = rating_with_reasons(call, engine);
    json.update(
        {{"rawSha256", engine.sha256},
         {"bytes", engine.wasm_bytes},
         {"files", stored_files_json(at.sql, engine)},
         {"license", engine.license},
         {"contactable", engine.has_contact},
         {"sponsor", sponsor_json(at, engine.author)},
         {"logo", logo_json(at, engine)},
         {"rank", rating["rank"]},
         {"rating", rating},
         {"record", tally_json(engine.record)},
         {"humanRecord", tally_json(human_record_of(at.sql, engine.id))},
         {"opponents", opponents_json(at.sql, engine)},
         {"efficiency", efficiency_json(engine)},
         {"recentGames",
          games_json(at.sql, {.kind = kOfficialGame, .engine = engine.id, .limit = kRecentGames})},
         {"retired", retirement_json(at.sql, engine)}});
    return json;
  });
}

Answer<Reply> get_engine_history(const Call& call) {
  return about_engine(call, [](const Moment& at, const Entry& engine) {
    const std::string in_line = "(e.id = ? OR line = ?)";
    Json versions = Json::array();
    for (const Entry& version :
         engines_where(at.sql, in_line + " ORDER BY e.id", {engine.id, engine.line}))
      versions.push_back({{"name", version.name},
                          {"registeredAt", iso_text(version.registered_at)},
                          {"retiredAt", or_null(version.retired_at)},
                          {"active", version.is_active()},
                          {"replacedBy", or_null(engine_name(at.sql, version.replaced_by))}});
    return Json{{"versions", versions},
                {"points", history_json(at.sql, in_line, {engine.id, engine.line})}};
  });
}

}  // namespace drydock::server
