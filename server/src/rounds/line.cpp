#include "rounds/line.h"

namespace drydock::server {
namespace {

void add_to_totals(Sql& sql, Id white, Id black, const Tally& of_white) {
  if (of_white.games() == 0) return;
  sql.run(
      "INSERT INTO round_totals VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET "
      "wins = wins + ?3, draws = draws + ?4, losses = losses + ?5",
      {white, black, of_white.wins, of_white.draws, of_white.losses});
}

void end_round(const Moment& at, const Round& round, std::string_view state) {
  at.sql.run("UPDATE rounds SET state = ?, ended_at = ? WHERE number = ?",
             {state, at.now, round.number});
}

}  // namespace

std::int64_t round_games_running(Sql& sql) {
  return sql.number(
      "SELECT count(*) FROM rounds r JOIN round_games g ON round = r.number "
      "WHERE r.ended_at IS NULL AND state = 'playing' AND g.ended_at IS NULL");
}

std::int64_t rounds_waiting(Sql& sql) {
  return sql.number("SELECT count(*) FROM rounds WHERE ended_at IS NULL AND state = 'waiting'");
}

std::vector<Round> admit_rounds(const Moment& at) {
  std::vector<Round> admitted;
  std::int64_t room = at.config.round_games_at_once - round_games_running(at.sql);
  for (Round& round :
       rounds_where(at.sql, "ended_at IS NULL AND state = 'waiting' ORDER BY number")) {
    room -= round.size;
    if (room < 0) break;
    at.sql.run("UPDATE rounds SET state = 'playing' WHERE number = ?", {round.number});
    admitted.push_back(std::move(round));
  }
  return admitted;
}

bool end_round_game(const Moment& at, const Round& round, RoundBoard board,
                    const referee::Record& record) {
  board.ended_at = at.now;
  save_board(at.sql, round, board, record);
  const auto [by_side, stopped] = tally_of(at.sql, round);
  if (by_side.first.games() + by_side.second.games() + stopped < round.size) return false;
  const auto& [one, other] = round.players;
  add_to_totals(at.sql, one.id, other.id, by_side.first);
  add_to_totals(at.sql, other.id, one.id, by_side.second.reversed());
  end_round(at, round, Round::kFinished);
  return true;
}

void stop_open_rounds(const Moment& at) {
  for (const Round& round : rounds_where(at.sql, "ended_at IS NULL")) {
    for (RoundBoard& board : boards_of(at.sql, round)) {
      if (board.ended_at) continue;
      referee::Record record = record_of(at.sql, round, board.number);
      record.outcome = no_winner(referee::Reason::Void);
      board.ended_at = at.now;
      board.stop_cause = "restart";
      save_board(at.sql, round, board, record);
    }
    end_round(at, round, Round::kStopped);
  }
}

void forget_round_visitors(const Moment& at) {
  at.sql.run(
      "UPDATE rounds INDEXED BY rounds_of_visitors SET browser = NULL, network = NULL "
      "WHERE browser IS NOT NULL AND created_at < ? AND ended_at IS NOT NULL",
      {at.today()});
}

}  // namespace drydock::server
