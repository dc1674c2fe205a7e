#include "api/api.h"

#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "drydock/contract/text.h"
#include "words.h"

namespace drydock::server {
namespace {

using namespace std::chrono_literals;

// With room for the parts' own headers.
constexpr std::size_t kUpload = kMaxModuleBytes + kMaxFileBytes + 64 * kKiB;
constexpr std::size_t kSmallJson = 16 * kKiB;
// The largest that a config allows, at 12 bytes for a character that JSON escapes.
constexpr std::size_t kPostOrLogo = 256 * kKiB;
constexpr std::string_view kCheckPath = "/api/check";
constexpr Limit kFree = Limit::None;

constexpr auto kRoutes = std::to_array<Route>({
    {"GET", "/api/status", get_status, 15s, kFree},
    {"GET", "/api/leaderboard", get_leaderboard, 60s, kFree},
    {"GET", "/api/leaderboard/full", get_full_leaderboard, 60s, kFree},
    {"GET", "/api/fallen/{game}", get_all_fallen, 60s},
    {"GET", "/api/fallen/{game}/{no}", get_fallen, 60s},
    {"GET", "/api/pow", get_pow, 0s, kFree},
    {"POST", kCheckPath, post_check, 0s, Limit::Usual, kUpload},
    {"POST", "/api/engines", post_engine, 0s, Limit::Usual, kUpload},
    {"GET", "/api/engines", get_engines, 15s},
    {"DELETE", "/api/engines/{name}", delete_engine},
    {"GET", "/api/engines/{name}/status", get_engine_status, 15s},
    {"GET", "/api/engines/{name}/profile", get_engine_profile, 60s},
    {"GET", "/api/engines/{name}/history", get_engine_history, 300s},
    {"GET", "/api/engines/{name}/games/{id}/transcript", get_transcript},
    {"POST", "/api/authors/whoami", post_whoami, 0s, Limit::Usual, kSmallJson},
    {"POST", "/api/authors/rename", post_rename, 0s, Limit::Usual, kSmallJson},
    {"GET", "/api/authors/{name}", get_author, 60s},
    {"GET", "/api/authors/{name}/history", get_author_history, 300s},
    {"GET", "/api/games", get_games, 15s},
    {"GET", "/api/games/{id}/record", get_record, 60s},
    {"GET", "/api/games/{id}/frames", get_frames, 60s},
    {"GET", "/api/games/{id}/download", get_download, 60s},
    {"GET", "/api/games/live", get_live_games, 0s, kFree},
    {"GET", "/api/rounds", get_rounds, 0s, Limit::Play},
    {"POST", "/api/rounds", post_round, 0s, Limit::Usual, kSmallJson},
    {"GET", "/api/rounds/lobby", get_round_lobby, 0s, Limit::Play},
    {"GET", "/api/rounds/standings", get_round_standings, 15s, kFree},
    {"GET", "/api/rounds/setup", get_round_setup, 0s, Limit::Play},
    {"GET", "/api/rounds/requests.json", get_round_requests, 300s, kFree},
    {"GET", "/api/rounds/openings.json", get_round_openings, 300s, kFree},
    {"GET", "/api/rounds/{id}", get_round, 0s, Limit::Play},
    {"GET", "/api/rounds/{id}/download", get_round_download},
    {"GET", "/api/rounds/{id}/games/{number}", get_round_game, 0s, Limit::Play},
    {"GET", "/api/rounds/{id}/games/{number}/download", get_round_download},
    {"GET", "/api/human/engines", get_opponents, 15s, kFree},
    {"GET", "/api/human/check", get_person_check, 0s, kFree},
    {"POST", "/api/human/games", post_visit, 0s, Limit::Usual, kSmallJson},
    {"GET", "/api/human/games/{id}", get_visit, 0s, Limit::Play},
    {"POST", "/api/human/games/{id}/moves", post_move, 0s, Limit::Play, kSmallJson},
    {"POST", "/api/human/games/{id}/resign", post_resignation, 0s, Limit::Play},
    {"POST", "/api/human/games/{id}/share", change_sharing},
    {"DELETE", "/api/human/games/{id}/share", change_sharing},
    {"GET", "/api/human/shared", get_shared, 60s},
    {"GET", "/api/human/scoreboard", get_scoreboard, 60s, kFree},
    {"GET", "/api/human/where", get_where, 0s, kFree},
    {"GET", "/api/forum/threads", get_threads, 60s},
    {"POST", "/api/forum/threads", post_thread, 0s, Limit::Usual, kPostOrLogo},
    {"GET", "/api/forum/threads/{id}", get_thread, 60s},
    {"POST", "/api/forum/threads/{id}/posts", post_reply, 0s, Limit::Usual, kPostOrLogo},
    {"GET", "/api/forum/posts/{id}", get_post, 60s},
    {"POST", "/api/forum/posts/{id}/edit", post_edit, 0s, Limit::Usual, kPostOrLogo},
    {"DELETE", "/api/forum/posts/{id}", delete_post},
    {"POST", "/api/forum/posts/{id}/report", post_report, 0s, Limit::Usual, kSmallJson},
    {"POST", "/api/sponsor-link", post_sponsor_link, 0s, Limit::Usual, kSmallJson},
    {"POST", "/api/sponsor-link/remove", post_sponsor_unlink, 0s, Limit::Usual, kSmallJson},
    {"GET", "/api/sponsor", get_portal},
    {"POST", "/api/sponsor/codes", post_sponsor_code},
    {"DELETE", "/api/sponsor/authors/{name}", delete_sponsored_author},
    {"POST", "/api/sponsor/logos/{engine}", post_logo, 0s, Limit::Usual, kPostOrLogo},
    {"DELETE", "/api/sponsor/logos/{engine}", delete_logo},
    {"GET", "/api/sponsor/contacts", get_contacts},
    {"GET", "/api/logos/{sha256}", get_logo, 60s, kFree},
    {"GET", "/agents.md", get_agents_guide, 300s, kFree},
    {"GET", "/llms.txt", get_agents_guide, 300s, kFree},
    {"GET", "/openapi.json", get_openapi, 300s, kFree},
});
// Whatever else is read outside /api.
constexpr Route kPages{"GET", "a page", get_page, 0s, kFree};

std::optional<std::vector<std::string>> match(std::string_view pattern, std::string_view path) {
  std::vector<std::string> arguments;
  for (std::size_t open = pattern.find('{'); open != std::string_view::npos;
       open = pattern.find('{')) {
    if (!path.starts_with(pattern.substr(0, open))) return {};
    path.remove_prefix(open);
    path.remove_prefix(arguments.emplace_back(path.substr(0, path.find('/'))).size());
    pattern.remove_prefix(pattern.find('}') + 1);
  }
  return pattern == path ? std::optional(std::move(arguments)) : std::nullopt;
}

Answer<> check_length(const Request& request, const Route& route) {
  if (route.most_body_bytes == 0) return {};
  const auto length = request.header("Content-Length");
  if (!length || request.header("Transfer-Encoding"))
    return refuse("length_required", "The request does not state the length of its body");
  if (request.header("Content-Encoding"))
    return refuse("bad_request", "The body must not be compressed");
  if (!is_made_of(*length, kDigits)) return refuse("bad_request", "Content-Length is not a number");
  if (!parse_count(*length, route.most_body_bytes))
    return refuse("body_too_large",
                  std::format("The body is over {}", size_text(route.most_body_bytes)));
  return {};
}

// A free route takes `game` at most, so that other parameters cannot be used to miss the cache.
std::string key_of(const Request& request, const Route& route) {
  std::string key = std::format("{:?}", request.path);
  if (route.handler == get_agents_guide) key += request.header("Host").value_or("");
  for (const auto& [name, value] : request.query)
    if (route.limit != kFree || name == "game") key += std::format("{:?}{:?}", name, value);
  return key;
}

std::unexpected<Refusal> refuse_for_room() {
  return refuse("disk_full", "The arena's disk is full, so the request was not carried out", 1min);
}

}  // namespace

Api::Api(const Services& services)
    : services_(services),
      arena_(services.arena),
      writes_(arena_.config.requests_per_minute, "checks, registrations and other changes"),
      reads_(arena_.config.uncached_reads_per_minute, "reads that miss the cache"),
      plays_(arena_.config.visitor_requests_per_minute, "requests in its games") {}

std::span<const Route> Api::routes() { return kRoutes; }

const Route* Api::route_at(std::string_view path) {
  const auto* found = std::ranges::find_if(
      kRoutes, [&](const Route& route) { return match(route.path, path).has_value(); });
  return found == kRoutes.end() ? nullptr : found;
}

Answer<const Route*> Api::route_of(Request& request) {
  bool is_known_path = false;
  for (const Route& route : kRoutes) {
    auto arguments = match(route.path, request.path);
    is_known_path = is_known_path || arguments;
    if (!arguments || route.method != request.method) continue;
    request.arguments = std::move(*arguments);
    return check_length(request, route).transform([&] { return &route; });
  }
  if (is_known_path)
    return refuse("method_not_allowed",
                  std::format("{} does not take {}", in_quotes(request.path), request.method));
  if (request.method == "GET" && !request.path.starts_with("/api/")) return &kPages;
  return nothing_at(request.path);
}

Answer<> Api::admit(const Request& request, const Route& route) {
  // What is left of a low disk goes to deletions, and to games that have begun.
  if (route.method == "POST" && route.limit != Limit::Play && route.handler != post_whoami &&
      !arena_.has_room())
    return refuse_for_room();
  if (route.limit == Limit::Play) return plays_.take(request.source, arena_.now());
  return route.method == "GET" ? Answer<>() : writes_.take(request.source, arena_.now());
}

Reply Api::answer(const Request& request, const Route& route) try {
  Reply reply = route.method == "GET" ? read(request, route) : call(request, route);
  if (route.path.starts_with("/api/forum/")) reply.headers["X-Robots-Tag"] = "noindex";
  return reply;
} catch (const std::exception& error) {
  spdlog::error("{} {} failed: {}", route.method, route.path, error.what());
  const std::string code = error_of(error).code;
  if (code == kDiskFull) return refusal_reply(refuse_for_room().error());
  if (code == "interrupted") return refusal_reply(refuse_while_stopping().error());
  return refusal_reply(refuse("internal_error", "The arena failed to answer").error());
}

Reply Api::turn_away(const Request& request, const Refusal& refusal) const {
  if (request.method != "POST" || request.path != kCheckPath) return refusal_reply(refusal);
  const std::shared_ptr<const Published> published = published_;
  return refusal_reply(refusal,
                       {{"checksLeftToday", checks_left_json({services_, *published, request})}});
}

Reply Api::call(const Request& request, const Route& route) {
  const std::shared_ptr<const Published> published = published_;
  Answer<Reply> reply = route.handler({services_, *published, request});
  if (!reply) return refusal_reply(reply.error());
  reply->max_age = route.max_age;
  return std::move(*reply);
}

// A reply that the arena has outdated is made again, but until it expires that is not the reader's
// miss. So answers are fresh, and polling never reaches the limit.
Reply Api::read(const Request& request, const Route& route) {
  const Time now = arena_.now();
  // Nobody else may keep the games in progress, but all who watch one move share a reply.
  const bool is_live = route.handler == get_live_games;
  const std::uint64_t generation =
      arena_.store->generation() + publications_ + (is_live ? services_.live.generation() : 0);
  const std::string key = key_of(request, route);
  const auto kept = cache_.find(key, now);
  if (kept && kept->generation == generation) return kept->reply;
  if (!kept && route.limit == Limit::Usual)
    if (const auto allowed = reads_.take(request.source, now); !allowed)
      return refusal_reply(allowed.error());
  Reply reply = call(request, route);
  if (is_live)
    cache_.keep(key, {reply, generation, Time::max()}, now);
  else if (route.max_age != 0s)
    cache_.keep(key, {reply, generation, kept ? kept->expires_at : now + route.max_age}, now);
  return reply;
}

void Api::publish(Standings standings) {
  published_ = std::make_shared<const Published>(
      arena_.read([&](const Moment& at) { return write_leaderboards(at, std::move(standings)); }));
  ++publications_;
}

}  // namespace drydock::server
