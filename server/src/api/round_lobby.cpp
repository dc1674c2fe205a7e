// Starting a round, and what a visitor needs to know first.

#include <format>

#include "api/views.h"
#include "arena/pause.h"
#include "drydock/aotc/sha256.h"
#include "drydock/decision/request.h"
#include "identity/crypto.h"
#include "rounds/line.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr std::string_view kRoundAction = "round";
constexpr std::string_view kBrowserCookie = "drydock_browser=";
constexpr std::size_t kBrowserIdBytes = 16;
constexpr std::chrono::seconds kCookieLife = std::chrono::days(365);

// The random id in the browser's cookie, or a new one.
std::string browser_id(const Request& request) {
  for (const std::string& cookie : split(request.header("Cookie").value_or(""), ';')) {
    if (!trimmed(cookie).starts_with(kBrowserCookie)) continue;
    const auto id = from_base64url(trimmed(cookie).substr(kBrowserCookie.size()));
    if (id && id->size() == kBrowserIdBytes) return to_base64url(*id);
  }
  return to_base64url(random_bytes(kBrowserIdBytes));
}

RoundVisitor visitor_of(const Call& call, const std::string& browser) {
  return {keyed_hash(call.arena.secret, "browser " + browser), network_of(call)};
}

Reply with_cookie(const Call& call, const std::string& browser, Reply reply) {
  reply.headers["Set-Cookie"] = std::format(
      "{}{}; Path=/api/rounds; Max-Age={}; HttpOnly; SameSite=Strict{}", kBrowserCookie, browser,
      kCookieLife.count(), call.arena.config.public_url.starts_with("https:") ? "; Secure" : "");
  return reply;
}

Answer<RoundRequest> round_request_of(const std::string& text, RoundVisitor visitor) try {
  const Json body = Json::parse(text);
  const double games = body.at("games");
  if (games < 2 || games > kMostRoundGames || std::fmod(games, 2) != 0)
    return refuse("bad_request",
                  std::format("games must be an even number from 2 to {}", kMostRoundGames));
  RoundRequest request{{}, static_cast<int>(games), std::move(visitor)};
  const Json& players = body.at("players");
  if (players.size() != request.players.size())
    return refuse("bad_request", "A round has two players");
  for (std::size_t seat = 0; seat < players.size(); ++seat) {
    const std::string kind = players.at(seat).at("kind");
    if (kind != "model" && kind != "engine")
      return refuse("bad_request", "A player's kind must be model or engine");
    request.players[seat] = {kind == "model", players.at(seat).at("name")};
  }
  return request;
} catch (const Json::exception&) {
  return refuse("bad_request",
                "The body must be JSON with games, and players that each have a kind and a name");
}

Json lobby_players_json(const Call& call, Sql& sql) {
  Json players = Json::array();
  if (!call.tables.supplies().openings) return players;
  for (const RoundModel& model : call.arena.config.round_models)
    players.push_back({{"kind", "model"}, {"name", model.name}, {"rate", nullptr}});
  for (const Entry& engine : engines_where(sql, "retired_at IS NULL ORDER BY +e.id"))
    if (plays_rounds(engine))
      players.push_back({{"kind", "engine"},
                         {"name", engine.name},
                         {"rate", rating_json(call.published.standings.of(engine))["rate"]}});
  return players;
}

const std::string& requests_text() {
  static const std::string text = decision::sample_requests();
  return text;
}

}  // namespace

Answer<Reply> get_round_lobby(const Call& call) {
  const std::string browser = browser_id(call.request);
  const RoundVisitor visitor = visitor_of(call, browser);
  return with_cookie(call, browser, call.arena.read([&](const Moment& at) {
    const std::int64_t left = round_games_left(at, visitor);
    return json_reply({{"open", call.tables.supplies().openings.has_value()},
                       {"pause", or_null(operators_pause(at.sql))},
                       {"players", lobby_players_json(call, at.sql)},
                       {"gamesRunning", round_games_running(at.sql)},
                       {"gamesAtOnce", at.config.round_games_at_once},
                       {"roundsWaiting", rounds_waiting(at.sql)},
                       {"mostGames", most_round_games(at)},
                       {"gamesLeft", left >= kUnlimited / 2 ? Json() : Json(left)},
                       {"yourRound", or_null(open_round_of(at.sql, visitor))}});
  }));
}

// A request that is refused for any other cause does not spend its proof.
Answer<Reply> post_round(const Call& call) {
  const std::string browser = browser_id(call.request);
  const auto wanted = round_request_of(call.request.body, visitor_of(call, browser));
  if (!wanted) return std::unexpected(wanted.error());
  return call.arena
      .read([&](const Moment& at) { return check_round(at, call.tables.supplies(), *wanted); })
      .and_then([&](const auto&) {
        return call.person_check.verify(string_in(call.request, "proof").value_or(""),
                                        kRoundAction);
      })
      .and_then([&] { return call.tables.start(*wanted); })
      .and_then([&](const std::string& id) { return round_json(call, id); })
      .transform(
          [&](const Json& round) { return with_cookie(call, browser, json_reply(round, 201)); });
}

Answer<Reply> get_round_setup(const Call& call) {
  Json openings;
  if (const auto& given = call.tables.supplies().openings)
    openings = {
        {"source", given->source},
        {"count", given->list.size()},
        {"seed", match::OpeningList::kSeed},
        {"sha256", given->sha256},
        {"counter", call.arena.read([](const Moment& at) { return next_opening(at.sql); })}};
  return json_reply({{"request",
                      {{"version", decision::kRequestVersion},
                       {"sha256", sha256(requests_text())},
                       {"question", decision::kQuestion}}},
                     {"openings", openings},
                     {"maxPlies", kMostRoundPlies},
                     {"retries", decision::kRetries},
                     {"engineMoveTimeMs", call.arena.config.move_time_ms},
                     {"keepDays", call.arena.config.keep_round_days}});
}

Answer<Reply> get_round_requests(const Call&) {
  return text_reply(requests_text(), "application/json");
}

Answer<Reply> get_round_openings(const Call& call) {
  const auto& openings = call.tables.supplies().openings;
  if (!openings) return refuse("rounds_closed", "The arena has no decision model");
  return text_reply(openings->text, "application/json");
}

}  // namespace drydock::server
