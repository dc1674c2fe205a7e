// Plays a match. Games are numbered, and count in that order whenever they end, so no result
// depends on how many run at once.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "drydock/match/journal.h"
#include "drydock/match/openings.h"
#include "drydock/match/statistics.h"
#include "drydock/worker/workers.h"

namespace drydock::match {

struct Plan {
  referee::GameKind game = referee::GameKind::Chess;
  std::vector<worker::Seat> engines;
  // Only the first engine meets the others.
  bool is_gauntlet = false;
  // For each two engines that meet. Only two engines alone may play an odd number.
  std::uint64_t games = 0;
  std::uint64_t seed = 0;
  referee::Adjudication adjudication = {};
  // For two engines.
  std::optional<Sprt> sprt = {};
  // No decision model plays.
  bool can_be_replayed = true;

  // What decides its games, as JSON. How many there are does not.
  std::string identity() const;
};

// The games of two engines, for the first.
struct Duel {
  std::size_t one = 0;
  std::size_t other = 0;
  // Losses, draws and wins.
  std::array<std::uint64_t, 3> games{};
  // By the half points of each opening's two games.
  std::array<std::uint64_t, 5> pairs{};
};

// Games that went wrong in one way, and the first of them.
struct Mishaps {
  std::uint64_t count = 0;
  std::uint64_t first_game = 0;
  std::string explanation;
};

struct Score {
  std::vector<Duel> duels;
  std::uint64_t games = 0;
  std::uint64_t planned = 0;
  // Of the games, those that the folder had.
  std::uint64_t resumed = 0;
  // Those that a decision model did not answer in. They count for nobody.
  Mishaps stopped = {};
  // Those with the same players and moves as an earlier one.
  std::uint64_t repeated = 0;
  std::size_t skipped_openings = 0;
  std::map<referee::Reason, std::uint64_t> endings = {};
  // Each engine's losses by a fault of its own.
  std::map<std::size_t, Mishaps> forfeits = {};
  double llr = 0;

  bool is_decided() const { return std::abs(llr) >= Sprt::bound(); }
};

// `journal` may be null. `observe` gets the score after each game.
Result<Score> play_match(const Plan& plan, Openings openings, worker::JobQueue& queue,
                         Journal* journal, const std::function<void(const Score&)>& observe);

}  // namespace drydock::match
