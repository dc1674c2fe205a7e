#include "arena/visitors.h"

#include <format>

#include "arena/fixtures.h"
#include "arena/moves.h"
#include "arena/pause.h"
#include "drydock/aotc/sha256.h"
#include "drydock/contract/text.h"
#include "identity/crypto.h"

namespace drydock::server {
namespace {

using referee::Outcome;
using referee::Reason;

constexpr std::size_t kPliesToCount = 10;
constexpr const char* kDeclaration = "win";

Answer<> check_quotas(const Moment& at, const std::string& network) {
  const Config& config = at.config;
  if (at.sql.number("SELECT started FROM visit_quotas WHERE day = ? AND network = ?",
                    {at.today(), network}) >= config.network_visitor_games_per_day)
    return refuse(
        "play_client_limit",
        std::format("A network may start {} games a day", config.network_visitor_games_per_day),
        at.until_tomorrow());
  if (at.sql.number("SELECT sum(started) FROM visit_quotas WHERE day = ?", {at.today()}) >=
      config.visitor_games_per_day)
    return refuse("play_daily_limit", "Today's games against people have reached their limit",
                  at.until_tomorrow());
  return {};
}

void add_to_quota(const Moment& at, const Visit& visit, int started, int counted) {
  at.sql.run(
      "INSERT INTO visit_quotas VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET "
      "started = started + ?3, counted = counted + ?4",
      {at.today(), visit.network, started, counted});
}

bool should_count(const Moment& at, const Visit& visit) {
  return visit.record.outcome.reason != Reason::Void && visit.plies() >= kPliesToCount &&
         at.sql.number("SELECT counted FROM visit_quotas WHERE day = ? AND network = ?",
                       {at.today(), visit.network}) < at.config.network_counted_games_per_day;
}

void add_to_totals(const Moment& at, const Visit& visit) {
  const auto winner = visit.record.outcome.winner;
  add_to_quota(at, visit, 0, 1);
  at.sql.run(
      "INSERT INTO visit_totals VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET "
      "wins = wins + ?3, draws = draws + ?4, losses = losses + ?5",
      {visit.engine, visit.country.value_or(""), winner == opponent_of(visit.side), !winner,
       winner == visit.side});
}

// Saves the game as it stands, with all that follows if that is its end.
void advance(const Moment& at, Visit& visit, Outcome outcome) {
  visit.moved_at = at.now;
  visit.record.outcome = outcome;
  if (outcome.is_over()) {
    visit.ended_at = at.now;
    visit.is_counted = should_count(at, visit);
    if (visit.is_counted) add_to_totals(at, visit);
    visit.network = visit.country = std::nullopt;
  }
  save_visit(at.sql, visit);
}

void call_off(const Moment& at, Visit& visit, std::string cause) {
  visit.void_cause = std::move(cause);
  advance(at, visit, no_winner(Reason::Void));
}

bool was_played(const Visit& visit, std::size_t ply, const std::string& move) {
  if (Visit::side_at(ply) != visit.side) return false;
  if (ply < visit.plies()) return visit.record.moves[ply].move == move;
  return ply == visit.plies() && move == kDeclaration &&
         visit.record.outcome.reason == Reason::Declaration;
}

}  // namespace

bool plays_visitors(const Entry& engine) {
  return engine.is_active() && engine.passed_at && !engine.is_suspended;
}

Answer<Entry> check_visit(const Moment& at, const VisitRequest& request) {
  if (at.config.visitor_games_per_day == 0)
    return refuse("play_closed", "Games against people are turned off");
  auto engine = find_engine(at.sql, request.engine);
  if (!engine) return engine;
  if (!plays_visitors(*engine))
    return refuse("engine_unavailable", std::format("{} {}", engine->name,
                                                    engine->is_in_gate() ? "has not passed the gate"
                                                                         : "is no longer playing"));
  return check_not_paused_by_operators(at, "so no game can start")
      .and_then([&] { return check_quotas(at, request.network); })
      .and_then([&] { return engine; });
}

Answer<Visit> start_visit(const Moment& at, const VisitRequest& request, std::string_view token) {
  return check_visit(at, request).transform([&](const Entry& engine) {
    Visit visit{new_game_id(),   sha256(token),   engine.id, request.side,
                request.network, request.country, at.now,    at.now};
    visit.record.settings = {engine.game, new_seed(), Milliseconds(at.config.move_time_ms), {}};
    add_to_quota(at, visit, 1, 0);
    save_visit(at.sql, visit);
    return visit;
  });
}

Answer<Visit> owned_visit(Sql& sql, std::string_view id, std::string_view token) {
  if (token.empty()) return refuse("token_required", "The request has no token");
  auto visit = visit_with_id(sql, id);
  if (!visit) return refuse("not_found", "There is no game with the id " + in_quotes(id));
  if (!secrets_match(visit->token_hash, sha256(token)))
    return refuse("bad_token", "That is not the token of this game");
  return std::move(*visit);
}

std::vector<std::string> answers_open_to(const Visit& visit) {
  if (!visit.awaits_person()) return {};
  const referee::Game game = game_of(visit.record);
  std::vector<std::string> answers = game.legal_moves();
  const auto* shogi = std::get_if<referee::ShogiHistory>(&game.history());
  if (shogi != nullptr && may_declare_win(shogi->positions.back()))
    answers.emplace_back(kDeclaration);
  return answers;
}

Answer<> play_for_person(const Moment& at, Visit& visit, std::size_t ply, const std::string& move) {
  if (was_played(visit, ply, move)) return {};
  if (visit.ended_at) return refuse("game_over", "The game is over");
  if (ply != visit.plies() || !visit.awaits_person())
    return refuse("out_of_turn",
                  std::format("The game is at ply {}, with {} to move", visit.plies(),
                              visit.awaits_person() ? "you" : "the engine"));
  // An engine would lose by it, but a person's slip is only refused.
  if (!std::ranges::contains(answers_open_to(visit), move))
    return refuse("illegal_move", in_quotes(move) + " cannot be played here");
  referee::Game game = game_of(visit.record);
  add_move(game, move, visit.record);
  advance(at, visit, game.outcome());
  return {};
}

Answer<> resign(const Moment& at, Visit& visit) {
  const Outcome resigned = loss_for(visit.side, Reason::Resign);
  if (!visit.ended_at) advance(at, visit, resigned);
  if (visit.record.outcome != resigned) return refuse("game_over", "The game is over");
  return {};
}

Answer<> set_shared(const Moment& at, Visit& visit, bool is_shared) {
  if (!visit.ended_at || visit.void_cause)
    return refuse("game_not_finished",
                  visit.ended_at ? "The game is void" : "The game is not over");
  if (is_shared == visit.shared_at.has_value()) return {};
  visit.shared_at = is_shared ? std::optional(at.now) : std::nullopt;
  save_visit(at.sql, visit);
  return {};
}

void play_for_engine(const Moment& at, Visit& visit, const referee::Record& result) {
  if (result.failure) {
    call_off(at, visit, "arena_failed");
    return;
  }
  if (result.moves.size() > visit.plies())
    visit.record.moves.push_back(result.moves[visit.plies()]);
  advance(at, visit, result.outcome);
}

void expire_visits(const Moment& at) {
  for (const auto& [id, engine, moved_at] :
       at.sql.all<std::string, Id, Time>("SELECT id, engine, moved_at FROM visits WHERE shared_at "
                                         "IS NULL AND ended_at IS NULL")) {
    const bool is_abandoned = at.now >= moved_at + std::chrono::minutes(at.config.abandon_minutes);
    if (!is_abandoned && plays_visitors(engine_with_id(at.sql, engine))) continue;
    Visit visit = visit_with_id(at.sql, id).value();
    call_off(at, visit, is_abandoned ? "abandoned" : "engine_left");
  }
  at.sql.run("DELETE FROM visit_quotas WHERE day < ?", {at.today()});
  at.sql.run("DELETE FROM visits WHERE shared_at IS NULL AND ended_at <= ?",
             {at.now - std::chrono::days(at.config.keep_visitor_games_days)});
}

void restart_visit_clocks(const Moment& at) {
  at.sql.run("UPDATE visits SET moved_at = ? WHERE shared_at IS NULL AND ended_at IS NULL",
             {at.now});
}

}  // namespace drydock::server
