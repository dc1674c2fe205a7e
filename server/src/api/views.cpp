#include "api/views.h"

#include <cmath>
#include <format>

#include "arena/authors.h"
#include "arena/departures.h"
#include "arena/references.h"
#include "drydock/aotc/sha256.h"
#include "drydock/contract/text.h"
#include "identity/crypto.h"
#include "words.h"

namespace drydock::server {

double rounded(double rate) { return std::round(10 * rate) / 10; }

Json reason_json(std::string_view code, std::string_view message) {
  return {{"code", code}, {"message", message}};
}

Answer<GameKind> game_named(std::string_view name) {
  if (const auto game = referee::parse_game_kind(name)) return *game;
  return refuse("invalid_game",
                name.empty() ? "The game is missing" : in_quotes(name) + " is not a game here");
}

Answer<std::optional<GameKind>> game_filter(const Request& request) {
  const auto name = request.parameter("game");
  if (!name) return std::nullopt;
  return game_named(*name);
}

Answer<int> limit_of(const Request& request, int usual, int most) {
  const auto text = request.parameter("limit");
  if (!text) return usual;
  if (const auto limit = parse_count(*text, std::numeric_limits<int>::max()); limit > 0)
    return std::min(*limit, most);
  return refuse("bad_request", std::format("limit must be from 1 to {}", most));
}

std::string bearer_token(const Request& request) {
  constexpr std::string_view kScheme = "bearer ";
  const std::string header = request.header("Authorization").value_or("");
  return lower_case(header).starts_with(kScheme)
             ? std::string(trimmed(header.substr(kScheme.size())))
             : "";
}

std::optional<std::string> string_in(const Request& request, const char* field) {
  const Json body = Json::parse(request.body, nullptr, false);
  if (!body.contains(field) || !body[field].is_string()) return {};
  return body[field].get<std::string>();
}

Answer<> read_strings(const Request& request, const std::map<std::string, std::string*>& fields) {
  // All else is dropped as it is read, since a large body could be deep, or have many keys.
  const auto is_wanted = [&](int depth, Json::parse_event_t event, const Json& value) {
    return depth <= 1 && (event != Json::parse_event_t::key || fields.contains(value));
  };
  const Json body = Json::parse(request.body, is_wanted, false);
  if (!body.is_object()) return refuse("bad_request", "The body is not a JSON object in UTF-8");
  for (const auto& [name, text] : fields) {
    if (!body.contains(name) || body[name].is_null()) continue;
    if (!body[name].is_string()) return refuse("bad_request", name + " must be a string");
    *text = body[name];
  }
  return {};
}

Network network_of(const Call& call) {
  return keyed_hash(call.arena.secret, "network " + call.request.source);
}

Json engine_json(const Moment& at, const Entry& engine) {
  return {{"name", engine.name},
          {"game", name_of(engine.game)},
          {"reference", engine.is_reference},
          {"active", engine.is_active()},
          {"agent", or_null(engine.agent)},
          {"author",
           or_null(engine.author.transform([](const Author& author) { return author.name; }))},
          {"authorVerified", verification_of(engine.author, at.config, at.now).is_verified()},
          {"registeredAt", iso_text(engine.registered_at)}};
}

Json retirement_json(Sql& sql, const Entry& engine) {
  if (engine.is_active()) return nullptr;
  const Departure& departure = departure_of(engine);
  return {{"reason", departure.reason},
          {"message", departure.message},
          {"at", iso_text(*engine.retired_at)},
          {"replacedBy", or_null(engine_name(sql, engine.replaced_by))}};
}

Json tally_json(const Tally& tally) {
  return {{"games", tally.games()},
          {"wins", tally.wins},
          {"draws", tally.draws},
          {"losses", tally.losses}};
}

Json efficiency_json(const Entry& engine) {
  const auto once_moved = [&](auto value) { return engine.moves == 0 ? Json() : Json(value); };
  const auto moves = static_cast<double>(std::max<std::int64_t>(engine.moves, 1));
  return {{"unitsPerMove", once_moved(std::llround(engine.charged / moves))},
          {"dockingUnitsPerMove", once_moved(std::llround(engine.docking / moves))},
          {"dockingShare",
           once_moved(std::round(1e4 * engine.docking / std::max(1.0, engine.charged)) / 1e4)},
          {"peakMiB", once_moved(static_cast<double>(engine.peak_bytes) / kMiB)}};
}

Json rating_json(const Standing* standing) {
  if (standing == nullptr || is_gate_engine(standing->engine))
    return {{"rank", nullptr}, {"rate", nullptr}, {"error95", nullptr}, {"provisional", false}};
  return {{"rank", or_null(standing->rank)},
          {"rate", rounded(standing->rating.rate)},
          {"error95", rounded(standing->rating.error95)},
          {"provisional", standing->rating.need != referee::Need::Nothing}};
}

Json files_json(const Engine& engine) {
  Json files = Json::array();
  for (const auto& [path, bytes] : engine.files)
    files.push_back({{"path", path}, {"bytes", bytes.size()}, {"sha256", sha256(bytes)}});
  return files;
}

Json fixture_json(Sql& sql, const Fixture& fixture) {
  const Entry black = engine_with_id(sql, fixture.engines.first);
  return {{"id", fixture.id},
          {"kind", fixture.kind},
          {"game", name_of(black.game)},
          {"black", black.name},
          {"white", or_null(engine_name(sql, fixture.engines.second))},
          {"startedAt", iso_text(fixture.started_at)}};
}

Json usage_json(std::size_t moves, const referee::Usage& usage) {
  return {{"moves", moves},
          {"instructions", usage.instructions},
          {"charged", usage.charged},
          {"docking", usage.docking_fee()},
          {"timeMs", usage.time_ms()},
          {"memoryBytes", usage.memory_bytes}};
}

Json record_view(const Json& game, const Json& play) {
  Json json{{"format", "tinyai-record-view/1"}};
  json.update(game);
  json["result"] = {{"winner", game["winner"]}, {"reason", game["reason"]}};
  json.update(play);
  return json;
}

Json history_json(Sql& sql, std::string_view condition, const Parameters& parameters) {
  Json points = Json::array();
  for (const auto& [name, day, rate, error95, is_provisional] :
       sql.all<std::string, Time, double, double, bool>(
           std::format("SELECT name, day, rate, error95, is_provisional FROM engines e "
                       "JOIN history ON engine = id WHERE {} ORDER BY day, id",
                       condition),
           parameters))
    points.push_back({{"name", name},
                      {"day", day_text(day)},
                      {"rate", rounded(rate)},
                      {"error95", rounded(error95)},
                      {"provisional", is_provisional}});
  return points;
}

}  // namespace drydock::server
