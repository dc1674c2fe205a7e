#include "rounds/rows.h"

#include "arena/moves.h"

#include "drydock/referee/frames.h"
#include "drydock/referee/json.h"
#include "json.h"
#include "store/compression.h"
#include "store/visits.h"

namespace drydock::server {
namespace {

using referee::Side;

std::optional<int> half_points_of_white(referee::Outcome outcome) {
  if (outcome.winner) return outcome.winner == Side::First ? 2 : 0;
  return outcome.is_over() && outcome.reason != referee::Reason::Void ? std::optional(1)
                                                                      : std::nullopt;
}

}  // namespace

std::string glance_at(const referee::Game& game, const referee::Record& record, int number) {
  Json glance{{"plies", record.moves.size()},
              {"frame", to_json(frame_of(game))},
              {"decisions", {nullptr, nullptr}},
              {"openingPlies", record.settings.opening.size()}};
  for (std::size_t ply = record.moves.size(); ply > 0; --ply) {
    const referee::MoveRecord& move = record.moves[ply - 1];
    if (move.candidates.empty()) continue;
    Json& latest = glance["decisions"][seat_of(move.side, number)];
    if (latest.is_null())
      latest = {{"ply", ply}, {"candidates", referee::to_json(move.candidates)}};
  }
  return glance.dump();
}

std::vector<Round> rounds_where(Sql& sql, const std::string& rest, const Parameters& parameters) {
  std::vector<Round> rounds;
  sql.each(
      "SELECT number, id, one, other, size, state, request_version, created_at, ended_at "
      "FROM rounds WHERE " +
          rest,
      parameters, [&](Row row) {
        Round& r = rounds.emplace_back();
        row.read(r.number, r.id, r.players[0].id, r.players[1].id, r.size, r.state,
                 r.request_version, r.created_at, r.ended_at);
        for (RoundPlayer& player : r.players) player = round_player(sql, player.id);
      });
  return rounds;
}

RoundPlayer round_player(Sql& sql, Id id) {
  RoundPlayer player{id, ""};
  sql.each(
      "SELECT coalesce(model, name), engine FROM round_players p "
      "LEFT JOIN engines e ON e.id = engine WHERE p.id = ?",
      {id}, [&](Row row) { row.read(player.name, player.engine); });
  return player;
}

Id enrol(Sql& sql, const RoundPlayer& player) {
  const auto model = player.engine ? std::nullopt : std::optional(player.name);
  sql.run("INSERT OR IGNORE INTO round_players VALUES (NULL, ?, ?)", {model, player.engine});
  return sql.number("SELECT id FROM round_players WHERE model = ? OR engine = ?",
                    {model, player.engine});
}

std::vector<RoundBoard> boards_of(Sql& sql, const Round& round) {
  std::vector<RoundBoard> boards;
  sql.each(
      "SELECT number, counter, eco, opening, added_plies, ended_at, reason, half_points, "
      "stop_cause, glance FROM round_games WHERE round = ? ORDER BY number",
      {round.number}, [&](Row row) {
        RoundBoard& b = boards.emplace_back();
        std::string reason;
        std::optional<int> half_points;
        row.read(b.number, b.counter, b.opening.eco, b.opening.name, b.added_plies, b.ended_at,
                 reason, half_points, b.stop_cause, b.glance);
        b.outcome.reason = referee::parse_reason(reason).value();
        if (half_points.value_or(1) != 1)
          b.outcome.winner = half_points == 2 ? Side::First : Side::Second;
      });
  return boards;
}

referee::Record record_of(Sql& sql, const Round& round, int number) {
  const auto body = sql.value<std::string>(
      "SELECT body FROM round_games WHERE round = ? AND number = ?", {round.number, number});
  referee::Record record = stored_record(Json::parse(expanded(body.value())));
  for (const Side side : referee::kSides)
    record.settings.players[side].name = round.players[seat_of(side, number)].name;
  return record;
}

RoundTally tally_of(Sql& sql, const Round& round) {
  RoundTally tally;
  for (const auto& [number, half_points] : sql.all<int, std::optional<int>>(
           "SELECT number, half_points FROM round_games WHERE round = ? AND ended_at IS NOT NULL",
           {round.number})) {
    const Side side = seat_of(Side::First, number) == 0 ? Side::First : Side::Second;
    Tally& own = tally.by_side[side];
    if (!half_points)
      ++tally.stopped;
    else if (half_points == 1)
      ++own.draws;
    else
      ++((half_points == 2) == (side == Side::First) ? own.wins : own.losses);
  }
  return tally;
}

void save_board(Sql& sql, const Round& round, const RoundBoard& board,
                const referee::Record& record) {
  // An engine's name may have to be erased later, so only its own row has it.
  referee::Record nameless = record;
  for (const Side side : referee::kSides) nameless.settings.players[side].name.clear();
  sql.run("REPLACE INTO round_games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
          {round.number, board.number, board.counter, board.opening.eco, board.opening.name,
           board.added_plies, board.ended_at, name_of(record.outcome.reason),
           half_points_of_white(record.outcome), board.stop_cause,
           glance_at(game_of(record), record, board.number),
           Bytes{compressed(to_json(nameless).dump())}});
}

}  // namespace drydock::server
