// Watching rounds: their boards, their games and the standings.

#include <format>

#include "api/views.h"
#include "drydock/contract/text.h"
#include "drydock/match/statistics.h"
#include "drydock/referee/frames.h"
#include "rounds/archive.h"

namespace drydock::server {
namespace {

constexpr int kUsualRounds = 20;
constexpr int kMostRounds = 100;

// Rounds that ended earlier are only in the operator's export.
Time start_of_showing(const Moment& at) {
  return at.now - std::chrono::days(at.config.keep_round_days);
}

Answer<Round> shown_round(const Moment& at, std::string_view id) {
  const std::vector<Round> rounds = rounds_where(
      at.sql, "id = ? AND (ended_at IS NULL OR ended_at > ?)", {id, start_of_showing(at)});
  if (!rounds.empty()) return rounds.front();
  return refuse("not_found", std::format("There is no round {} of the last {} days", in_quotes(id),
                                         at.config.keep_round_days));
}

// What is not finite is written as null.
Json round_score_json(const referee::BySide<Tally>& by_side) {
  const auto& [white, black] = by_side;
  const Tally all{white.wins + black.wins, white.draws + black.draws, white.losses + black.losses};
  const auto [score, elo, low, high] = match::gap_of(std::to_array<std::uint64_t>(
      {static_cast<std::uint64_t>(all.losses), static_cast<std::uint64_t>(all.draws),
       static_cast<std::uint64_t>(all.wins)}));
  Json json = tally_json(all);
  json.update({{"asWhite", tally_json(white)},
               {"asBlack", tally_json(black)},
               {"score", score},
               {"elo", rounded(elo)},
               {"eloLow", rounded(low)},
               {"eloHigh", rounded(high)}});
  return json;
}

Json round_summary_json(Sql& sql, const Round& round) {
  const auto [by_side, stopped] = tally_of(sql, round);
  Json ahead;
  if (round.state == Round::kWaiting)
    ahead = sql.number(
        "SELECT count(*) FROM rounds WHERE ended_at IS NULL AND state = 'waiting' AND number < ?",
        {round.number});
  return {{"id", round.id},
          {"state", round.state},
          {"ahead", ahead},
          {"players", players_json(round.players)},
          {"size", round.size},
          {"gamesStopped", stopped},
          {"tally", round_score_json(by_side)},
          {"createdAt", iso_text(round.created_at)},
          {"endedAt", or_null(round.ended_at)}};
}

// Brings a stored board up to date, and gives its sight if it is being played. The sights must be
// taken before the database is read, or a game that ends between the two would be in neither.
const Tables::Sight* update(RoundBoard& board, const Tables::Sights& sights) {
  const auto found = sights.find(board.number);
  if (board.ended_at || found == sights.end()) return nullptr;
  board.glance = found->second->glance;
  return found->second.get();
}

Answer<RoundBoard> board_named(Sql& sql, const Round& round, std::string_view text) {
  if (const auto number = parse_count(text, round.size); number > 0)
    return boards_of(sql, round)[*number - 1];
  return refuse("not_found", std::format("The round's games are 1 to {}", round.size));
}

Answer<Reply> pgn_reply(Sql& sql, const Round& round, const std::vector<RoundBoard>& boards,
                        std::string_view name) {
  std::string text;
  for (const RoundBoard& board : boards)
    if (board.ended_at) text += round_game_pgn(round, board, record_of(sql, round, board.number));
  if (text.empty()) return refuse("not_found", "There is a PGN only once a game has ended");
  return file_reply(std::move(text), std::format("{}.pgn", name));
}

}  // namespace

Answer<Json> round_json(const Call& call, const std::string& id) {
  const Tables::Sights sights = call.tables.sights_of(id);
  return call.arena.read([&](const Moment& at) {
    return shown_round(at, id).transform([&](const Round& round) {
      Json json = round_summary_json(at.sql, round);
      for (RoundBoard& board : boards_of(at.sql, round)) {
        const Tables::Sight* sight = update(board, sights);
        json["games"].push_back(board_json(board, sight != nullptr ? sight->failed_calls : 0));
      }
      return json;
    });
  });
}

Answer<Reply> get_round(const Call& call) {
  return round_json(call, call.request.arguments[0]).transform([](const Json& json) {
    return json_reply(json);
  });
}

Answer<Reply> get_round_game(const Call& call) {
  const std::vector<std::string>& path = call.request.arguments;
  const Tables::Sights sights = call.tables.sights_of(path[0]);
  return call.arena.read([&](const Moment& at) -> Answer<Reply> {
    const auto round = shown_round(at, path[0]);
    auto board = round.and_then([&](const Round& r) { return board_named(at.sql, r, path[1]); });
    if (!board) return std::unexpected(board.error());
    const Tables::Sight* live = update(*board, sights);
    const Tables::Sight sight =
        live != nullptr ? *live : Tables::Sight{record_of(at.sql, *round, board->number), ""};
    Json json = round_game_json(*round, *board, sight.failed_calls, sight.record);
    json["frames"] = referee::to_json(or_throw(frames_of(sight.record)));
    return json_reply(json);
  });
}

Answer<Reply> get_round_download(const Call& call) {
  const std::vector<std::string>& path = call.request.arguments;
  return call.arena.read([&](const Moment& at) {
    return shown_round(at, path[0]).and_then([&](const Round& round) {
      if (path.size() == 1) return pgn_reply(at.sql, round, boards_of(at.sql, round), round.id);
      return board_named(at.sql, round, path[1]).and_then([&](const RoundBoard& board) {
        return pgn_reply(at.sql, round, {board}, std::format("{}-{}", round.id, board.number));
      });
    });
  });
}

Answer<Reply> get_rounds(const Call& call) {
  constexpr Id kLast = std::numeric_limits<Id>::max();
  const auto limit = limit_of(call.request, kUsualRounds, kMostRounds);
  if (!limit) return std::unexpected(limit.error());
  const auto page = call.request.parameter("before");
  const auto before = page ? parse_count(*page, kLast) : kLast;
  if (!before) return refuse("bad_request", "before must be the next of a page");
  return call.arena.read([&](const Moment& at) {
    std::vector<Round> rounds =
        rounds_where(at.sql, "ended_at > ? AND +number < ? ORDER BY +number DESC LIMIT ?",
                     {start_of_showing(at), *before, *limit + 1});
    Json json{{"rounds", Json::array()}, {"next", nullptr}};
    if (std::ssize(rounds) > *limit) {
      rounds.pop_back();
      json["next"] = std::to_string(rounds.back().number);
    }
    if (!page)
      rounds.insert_range(rounds.begin(),
                          rounds_where(at.sql, "ended_at IS NULL ORDER BY number DESC"));
    for (const Round& round : rounds) json["rounds"].push_back(round_summary_json(at.sql, round));
    return json_reply(json);
  });
}

// A model is named before an engine, and otherwise whoever played first.
Answer<Reply> get_round_standings(const Call& call) {
  return call.arena.read([](const Moment& at) {
    std::map<std::pair<Id, Id>, referee::BySide<Tally>> pairs;
    at.sql.each(
        "SELECT white, black, (w.engine NOTNULL, white) < (b.engine NOTNULL, black), wins, draws, "
        "losses FROM round_totals JOIN round_players w ON w.id = white "
        "JOIN round_players b ON b.id = black",
        {}, [&](Row row) {
          Id white = 0;
          Id black = 0;
          bool is_white_first = false;
          Tally tally;
          row.read(white, black, is_white_first, tally.wins, tally.draws, tally.losses);
          if (is_white_first)
            pairs[{white, black}].first = tally;
          else
            pairs[{black, white}].second = tally.reversed();
        });
    Json list = Json::array();
    for (const auto& [ids, by_side] : pairs) {
      const std::array players{round_player(at.sql, ids.first), round_player(at.sql, ids.second)};
      list.emplace_back(Json{{"players", players_json(players)}}).update(round_score_json(by_side));
    }
    std::ranges::stable_sort(list.get_ref<Json::array_t&>(), std::greater(),
                             [](const Json& pair) { return pair["games"].get<std::int64_t>(); });
    return json_reply({{"pairs", std::move(list)}});
  });
}

}  // namespace drydock::server
