#include "rounds/entry.h"

#include "arena/moves.h"

#include <format>
#include <set>

#include "arena/fixtures.h"
#include "arena/pause.h"
#include "arena/visitors.h"
#include "drydock/contract/text.h"
#include "drydock/decision/request.h"
#include "rounds/line.h"

namespace drydock::server {
namespace {

constexpr std::chrono::minutes kUntilTheLineMoves{1};

struct Allowance {
  Code refusal;
  std::string_view whose;
  std::int64_t left;
};

// A round that a restart has stopped gives its games back. A game that was stopped gives its own
// back to the visitor, but not to the site, whose limit bounds what the models cost.
std::array<Allowance, 3> allowances_of(const Moment& at, const RoundVisitor& visitor) {
  const std::string today =
      " FROM rounds r WHERE browser IS NOT NULL AND created_at >= ? AND state != 'stopped'";
  const std::string played =
      "SELECT sum((SELECT count(*) FROM round_games WHERE round = r.number AND stop_cause IS "
      "NULL))" +
      today;
  const std::int64_t browser =
      at.sql.number(played + " AND browser = ?", {at.today(), visitor.browser});
  const std::int64_t network =
      at.sql.number(played + " AND network = ?", {at.today(), visitor.network});
  const std::int64_t site = at.sql.number("SELECT sum(size)" + today, {at.today()});
  const auto left = [](std::int64_t most, std::int64_t used) { return std::max(0L, most - used); };
  return {
      {{"round_browser_limit", "This browser",
        left(at.config.browser_round_games_per_day, browser)},
       {"round_client_limit", "This network", left(at.config.network_round_games_per_day, network)},
       {"round_daily_limit", "The site", left(at.config.round_games_per_day, site)}}};
}

Answer<> check_limits(const Moment& at, const RoundRequest& request) {
  if (const auto open = open_round_of(at.sql, request.visitor))
    return refuse("round_in_progress", std::format("This browser's round {} has not ended", *open));
  for (const auto& [refusal, whose, left] : allowances_of(at, request.visitor))
    if (request.games > left)
      return refuse(refusal, std::format("{} has {} games left today", whose, left),
                    at.until_tomorrow());
  if (const std::int64_t most = most_round_games(at); request.games > most)
    return refuse("round_too_large",
                  std::format("The arena takes rounds of up to {} games at the moment", most));
  if (rounds_waiting(at.sql) >= at.config.round_queue)
    return refuse("server_busy", "Too many rounds are waiting in line", kUntilTheLineMoves);
  return {};
}

Answer<RoundPlayer> player_named(Sql& sql, const RoundSupplies& supplies,
                                 const RoundRequest::Named& named) {
  if (named.is_model && supplies.models.contains(named.name)) return RoundPlayer{0, named.name};
  const auto engine = named.is_model ? std::nullopt : engine_named(sql, named.name);
  if (engine && plays_rounds(*engine)) return RoundPlayer{0, engine->name, engine->id};
  return refuse("player_unavailable",
                std::format("No {} called {} plays rounds",
                            named.is_model ? "model" : "chess engine", in_quotes(named.name)));
}

// The counter alone would do, but added plies or another list could lead to a position twice.
Answer<std::vector<match::DrawnOpening>> take_openings(Sql& sql, const match::OpeningList& list,
                                                       int count) {
  std::set<std::string> taken;
  const auto is_new = [&](const referee::Game& game) {
    const std::string position = match::position_key(game);
    return sql.number("SELECT 1 FROM round_starts WHERE position = ?", {position}) == 0 &&
           taken.insert(position).second;
  };
  std::vector<match::DrawnOpening> openings;
  std::uint64_t counter = next_opening(sql);
  while (std::ssize(openings) < count) {
    auto opening = list.draw(counter, kMostRoundPlies, is_new);
    if (!opening) return refuse("rounds_closed", "Every opening has been used, at every length");
    counter = openings.emplace_back(std::move(*opening)).counter + 1;
  }
  sql.run("UPDATE opening_counter SET next = ?", {counter});
  for (const std::string& position : taken)
    sql.run("INSERT INTO round_starts VALUES (?)", {position});
  return openings;
}

referee::Record record_from(const referee::Game& opening, Milliseconds movetime) {
  referee::Record record;
  record.settings = {GameKind::Chess, new_seed(), movetime, {}, opening.moves()};
  for (referee::Game game(GameKind::Chess); const std::string& move : opening.moves())
    add_move(game, move, record);
  return record;
}

}  // namespace

std::uint64_t next_opening(Sql& sql) { return sql.number("SELECT next FROM opening_counter"); }

bool plays_rounds(const Entry& engine) {
  return engine.game == GameKind::Chess && plays_visitors(engine);
}

std::int64_t most_round_games(const Moment& at) {
  const Config& config = at.config;
  const bool is_busy = round_games_running(at.sql) >= config.round_busy_games;
  return std::min<std::int64_t>({kMostRoundGames, config.round_games_at_once,
                                 is_busy ? config.round_size_when_busy : kMostRoundGames}) /
         2 * 2;
}

std::int64_t round_games_left(const Moment& at, const RoundVisitor& visitor) {
  return std::ranges::min(allowances_of(at, visitor), {}, &Allowance::left).left;
}

std::optional<std::string> open_round_of(Sql& sql, const RoundVisitor& visitor) {
  return sql.value<std::string>("SELECT id FROM rounds WHERE ended_at IS NULL AND +browser = ?",
                                {visitor.browser});
}

Answer<std::array<RoundPlayer, 2>> check_round(const Moment& at, const RoundSupplies& supplies,
                                               const RoundRequest& request) {
  if (!supplies.openings) return refuse("rounds_closed", "The arena has no decision model");
  if (request.players[0] == request.players[1])
    return refuse("bad_request", "A round needs two different players");
  const auto one = player_named(at.sql, supplies, request.players[0]);
  const auto other = player_named(at.sql, supplies, request.players[1]);
  if (!one || !other) return std::unexpected(one ? other.error() : one.error());
  return check_not_paused_by_operators(at, "so no round can start")
      .and_then([&] { return check_limits(at, request); })
      .transform([&] { return std::array{*one, *other}; });
}

Answer<std::string> create_round(const Moment& at, const RoundSupplies& supplies,
                                 const RoundRequest& request) {
  const auto players = check_round(at, supplies, request);
  const auto openings = players.and_then([&](const auto&) {
    return take_openings(at.sql, supplies.openings->list, request.games / 2);
  });
  if (!openings) return std::unexpected(openings.error());

  std::string id = new_game_id();
  at.sql.run("INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, 'waiting', ?, ?, NULL, ?, ?)",
             {id, enrol(at.sql, players->front()), enrol(at.sql, players->back()), request.games,
              decision::kRequestVersion, at.now, request.visitor.browser, request.visitor.network});
  const Round round = rounds_where(at.sql, "id = ?", {id}).front();
  for (int number = 1; number <= request.games; ++number) {
    const auto& [counter, label, added_plies, game] = (*openings)[(number - 1) / 2];
    save_board(at.sql, round, {number, counter, label, added_plies},
               record_from(game, Milliseconds(at.config.move_time_ms)));
  }
  return id;
}

}  // namespace drydock::server
