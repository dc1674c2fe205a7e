#include "rounds/archive.h"

#include <format>
#include <fstream>

#include "arena/fixtures.h"
#include "drydock/referee/json.h"
#include "drydock/system/cancellation.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr int kRoundsReadAtOnce = 100;

Json board_result_json(const RoundBoard& board) {
  if (!board.ended_at) return nullptr;
  const auto seat = [&](referee::Side side) { return seat_of(side, board.number); };
  return {{"winner", referee::or_null(board.outcome.winner.transform(seat))},
          {"score", score_of(board.outcome)},
          {"reason", name_of(board.outcome.reason)},
          {"stopCause", referee::or_null(board.stop_cause)},
          {"endedAt", iso_text(*board.ended_at)}};
}

std::string_view maker_of(const referee::Record& record, std::size_t ply) {
  if (ply < record.settings.opening.size()) return "opening";
  if (!record.moves[ply].candidates.empty()) return "model";
  return record.moves[ply].usage == referee::Usage() ? "forced" : "engine";
}

Result<std::int64_t> write_games(Sql& sql, std::ostream& out, bool as_pgn) {
  std::int64_t count = 0;
  for (Id last = 0; out;) {
    const std::vector<Round> rounds =
        rounds_where(sql, "number > ? ORDER BY number LIMIT ?", {last, kRoundsReadAtOnce});
    if (rounds.empty()) break;
    for (const Round& round : rounds) {
      if (is_interrupted()) return interruption();
      for (const RoundBoard& board : boards_of(sql, round)) {
        if (!board.ended_at) continue;
        const referee::Record record = record_of(sql, round, board.number);
        out << (as_pgn ? round_game_pgn(round, board, record)
                       : round_game_json(round, board, 0, record).dump() + '\n');
        ++count;
      }
    }
    last = rounds.back().number;
  }
  return count;
}

}  // namespace

Json players_json(const std::array<RoundPlayer, 2>& players) {
  Json json;
  for (const RoundPlayer& player : players)
    json.push_back({{"kind", player.engine ? "engine" : "model"}, {"name", player.name}});
  return json;
}

Json board_json(const RoundBoard& board, int failed_calls) {
  Json glance = Json::parse(board.glance);
  return {{"number", board.number},
          {"white", seat_of(referee::Side::First, board.number)},
          {"opening",
           {{"eco", board.opening.eco},
            {"name", board.opening.name},
            {"counter", board.counter},
            {"plies", glance["openingPlies"]},
            {"addedPlies", board.added_plies}}},
          {"plies", glance["plies"]},
          {"frame", std::move(glance["frame"])},
          {"decisions", std::move(glance["decisions"])},
          {"failedCalls", failed_calls},
          {"result", board_result_json(board)}};
}

Json round_game_json(const Round& round, const RoundBoard& board, int failed_calls,
                     const referee::Record& record) {
  Json moves = std::move(public_record(record)["moves"]);
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    moves[ply].emplace("candidates", Json::array());
    moves[ply]["by"] = maker_of(record, ply);
  }
  Json json{{"round", round.id},
            {"players", players_json(round.players)},
            {"request", round.request_version},
            {"counted", round.state == Round::kFinished && !board.stop_cause}};
  json.update(board_json(board, failed_calls));
  json["pgn"] = board.ended_at ? Json(round_game_pgn(round, board, record)) : Json();
  json["moves"] = std::move(moves);
  return json;
}

std::string round_game_pgn(const Round& round, const RoundBoard& board, referee::Record record) {
  record.explanation = public_ending(record);
  std::string date = day_text(round.created_at);
  std::ranges::replace(date, '-', '.');
  referee::PgnTags tags{{"Event", "Drydock round " + round.id},
                        {"Date", date},
                        {"Round", std::to_string(board.number)},
                        {"ECO", board.opening.eco},
                        {"Opening", board.opening.name}};
  if (round.state == Round::kStopped || board.stop_cause) tags.emplace_back("Counted", "false");
  return to_tagged_pgn(record, tags);
}

Result<std::int64_t> export_round_games(Sql& sql, const Path& file) {
  const std::string extension = lower_case(file.extension().native());
  if (extension != ".jsonl" && extension != ".pgn")
    return failure("usage", shown(file) + " names no format", "End it with .jsonl or .pgn.");
  std::ofstream out(file, std::ios::noreplace);
  if (!out) return system_failure("make " + shown(file));
  auto count = write_games(sql, out, extension == ".pgn");
  if (count && !out.flush()) count = system_failure("write " + shown(file));
  if (!count) remove_quietly(file);
  return count;
}

}  // namespace drydock::server
