// Rounds and their games, as the database holds them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "drydock/match/book.h"
#include "drydock/referee/game.h"
#include "drydock/referee/record.h"
#include "store/rows.h"

namespace drydock::server {

struct RoundPlayer {
  Id id = 0;
  std::string name;
  // A model has none.
  std::optional<Id> engine = {};
};

struct Round {
  static constexpr std::string_view kWaiting = "waiting";
  static constexpr std::string_view kFinished = "finished";
  static constexpr std::string_view kStopped = "stopped";

  Id number = 0;
  std::string id;
  std::array<RoundPlayer, 2> players;
  int size = 0;
  std::string state;
  std::string request_version;
  Time created_at;
  std::optional<Time> ended_at;
};

// Which of a round's two players has `side` in its game `number`.
constexpr int seat_of(referee::Side side, int number) {
  return (side == referee::Side::First) == (number % 2 == 1) ? 0 : 1;
}

// A game, but for its record.
struct RoundBoard {
  int number = 0;
  std::uint64_t counter = 0;
  match::Label opening;
  std::size_t added_plies = 0;
  std::optional<Time> ended_at = {};
  referee::Outcome outcome = {};
  std::optional<std::string> stop_cause = {};
  // See glance_at.
  std::string glance = {};
};

// Two players' games, from the side of the first.
struct RoundTally {
  referee::BySide<Tally> by_side;
  std::int64_t stopped = 0;
};

// JSON with the position, the counts of plies, and each model's latest decision.
std::string glance_at(const referee::Game& game, const referee::Record& record, int number);

// `rest` follows WHERE.
std::vector<Round> rounds_where(Sql& sql, const std::string& rest,
                                const Parameters& parameters = {});
RoundPlayer round_player(Sql& sql, Id id);
// Gives it an id, unless it has played before.
Id enrol(Sql& sql, const RoundPlayer& player);

std::vector<RoundBoard> boards_of(Sql& sql, const Round& round);
// With the names that its players have now.
referee::Record record_of(Sql& sql, const Round& round, int number);
RoundTally tally_of(Sql& sql, const Round& round);
// The board's outcome and glance are taken from the record.
void save_board(Sql& sql, const Round& round, const RoundBoard& board,
                const referee::Record& record);

}  // namespace drydock::server
