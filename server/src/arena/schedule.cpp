#include "arena/schedule.h"

#include <map>
#include <ranges>

#include "arena/authors.h"
#include "arena/pause.h"
#include "arena/references.h"
#include "arena/standings.h"
#include "drydock/referee/pairing.h"

namespace drydock::server {
namespace {

using referee::PlayerIndex;

// The cost of an engine's games is judged by its last so many in a day.
constexpr int kGamesToJudgeCost = 100;
// An engine that has played so many without a win meets the gate engine, up to so many times a day.
constexpr int kGamesToSeekAWin = 5;
constexpr int kEasyGamesPerDay = 2;

class Scheduler {
 public:
  Scheduler(const Moment& at, const RatingBook& ratings)
      : at_(at),
        ratings_(ratings),
        under_way_(fixtures_under_way(at.sql)),
        engines_(engines_where(at.sql, "retired_at IS NULL")) {
    std::erase_if(engines_, [&](const Entry& engine) {
      return !engine.can_play(at_.now) || is_at_daily_cap(engine);
    });
    std::ranges::sort(engines_, {}, &Entry::id);
  }

  // Gate games do not wait for the interval. Past the hour's games, one kind starts only after the
  // other, and a gate that has begun runs on, so that neither kind is shut out.
  std::optional<Proposal> next() {
    const auto last = at_.sql.value<std::string>("SELECT last_kind FROM arena");
    const bool has_room =
        at_.config.games_per_hour == kUnlimited || games_in_last_hour() < at_.config.games_per_hour;
    const bool official_may_start =
        at_.now >= next_official_time(at_) && (has_room || last == kGateGame);
    const auto official = [&] { return official_may_start ? official_game() : std::nullopt; };
    const auto gate = [&] { return gate_game(has_room || last == kOfficialGame); };
    return last == kGateGame ? official().or_else(gate) : gate().or_else(official);
  }

 private:
  std::int64_t games_in_last_hour() const {
    return std::ssize(under_way_) + at_.sql.number("SELECT count(*) FROM games WHERE ended_at > ?",
                                                   {at_.now - std::chrono::hours(1)});
  }

  bool is_at_daily_cap(const Entry& engine) const {
    const std::int64_t cap = at_.config.engine_games_per_day;
    return !engine.is_reference && cap != kUnlimited && games_in_last_day(at_, engine.id) >= cap;
  }

  std::int64_t under_way_between(Id one, Id other) const {
    return std::ranges::count_if(
        under_way_, [&](const Fixture& game) { return game.has(one) && game.has(other); });
  }

  // Counted from the entrant's side, which has the fewer games.
  std::int64_t games_between(const Entry& one, const Entry& other, std::string_view kinds) const {
    if (one.is_reference && !other.is_reference) return games_between(other, one, kinds);
    return under_way_between(one.id, other.id) +
           at_.sql.number(
               std::format("SELECT count(*) FROM sides WHERE engine = ? AND kind IN ({}) "
                           "AND ended_at > ? AND opponent = ?",
                           kinds),
               {one.id, at_.now - kDay, other.id});
  }

  bool may_meet(const Entry& one, const Entry& other) const {
    const std::int64_t cap = at_.config.pair_games_per_day;
    return cap == kUnlimited || games_between(one, other, "'gate', 'official'") < cap;
  }

  const Entry* baseline_for(const Entry& engine) const {
    const auto baseline = std::ranges::find(engines_, baseline_name(engine.game), &Entry::name);
    return baseline != engines_.end() && may_meet(engine, *baseline) ? &*baseline : nullptr;
  }

  std::optional<Proposal> gate_game(bool may_begin) const {
    std::vector<const Entry*> waiting;
    for (const Entry& engine : engines_)
      if (engine.is_in_gate() && (may_begin || engine.gate_games > 0) &&
          baseline_for(engine) != nullptr &&
          std::ranges::none_of(under_way_,
                               [&](const Fixture& game) { return game.has(engine.id); }))
        waiting.push_back(&engine);
    if (waiting.empty()) return {};
    const Entry& first = *std::ranges::max(waiting, {}, [&](const Entry* engine) {
      return std::pair(verification_of(engine->author, at_.config, at_.now).is_verified(),
                       -engine->id);
    });
    Proposal game{kGateGame, {first.id, baseline_for(first)->id}};
    if (first.gate_games % 2 == 1) std::swap(game.engines.first, game.engines.second);
    return game;
  }

  // Those whose games cost over a multiple of the median, by how many times that.
  std::map<Id, double> penalties() const {
    std::map<Id, double> costs;
    for (const Entry& engine : engines_ | std::views::filter(std::not_fn(&Entry::is_reference)))
      if (const auto cost = at_.sql.value<double>(
              "SELECT avg(charged) FROM (SELECT charged FROM sides WHERE engine = ? AND kind = "
              "'official' "
              "AND ended_at > ? AND outcome != 'void' ORDER BY ended_at DESC LIMIT ?)",
              {engine.id, at_.now - kDay, kGamesToJudgeCost}))
        costs[engine.id] = *cost;
    if (costs.empty()) return {};
    auto sorted = costs | std::views::values | std::ranges::to<std::vector>();
    std::ranges::sort(sorted);
    const double median = std::midpoint(sorted[(sorted.size() - 1) / 2], sorted[sorted.size() / 2]);
    const double allowed = std::max(1.0, median) * static_cast<double>(at_.config.costly_factor);
    for (double& cost : costs | std::views::values) cost = std::max(1.0, cost / allowed);
    return costs;
  }

  const Entry& engine_of(PlayerIndex player) const {
    return *std::ranges::lower_bound(engines_, player, {}, &Entry::id);
  }

  std::optional<referee::Choice> narrowest(GameKind game, std::map<Id, double>& penalties) const {
    std::vector<referee::Candidate> candidates;
    for (const Entry& engine : engines_)
      if (engine.game == game && engine.passed_at)
        candidates.push_back({static_cast<PlayerIndex>(engine.id), engine.is_reference,
                              std::max(1.0, penalties[engine.id])});
    std::vector<referee::Pair> pending;
    for (const Fixture& fixture : under_way_)
      if (fixture.kind == kOfficialGame)
        pending.emplace_back(fixture.engines.first, fixture.engines.second);
    const auto allowed = [&](referee::Pair pair) {
      return may_meet(engine_of(pair.first), engine_of(pair.second));
    };
    return choose_pair(ratings_.of(game), candidates, pending,
                       {static_cast<double>(at_.config.target_margin), allowed});
  }

  // A rank needs a win, and the margins alone would never call for so uneven a game.
  std::optional<std::pair<Id, Id>> chance_of_a_win() const {
    for (const Entry& engine : engines_) {
      if (engine.is_reference || 2 * engine.record.wins + engine.record.draws >= 2 ||
          engine.record.games() < kGamesToSeekAWin)
        continue;
      const Entry* baseline = baseline_for(engine);
      if (baseline != nullptr && games_between(engine, *baseline, "'official'") < kEasyGamesPerDay)
        return std::pair(engine.id, baseline->id);
    }
    return {};
  }

  std::optional<Proposal> official_game() const {
    std::optional<std::pair<Id, Id>> pair = chance_of_a_win();
    if (!pair) {
      auto costly = penalties();
      double best = 0;
      for (const GameKind game : referee::kGameKinds)
        if (const auto choice = narrowest(game, costly); choice && choice->worth > best)
          std::tie(pair, best) = std::pair(choice->pair, choice->worth);
    }
    if (!pair) return {};
    // The two take turns to move first.
    const auto [older, newer] = std::minmax(pair->first, pair->second);
    const std::int64_t played =
        under_way_between(older, newer) +
        at_.sql.number(
            "SELECT wins + draws + losses FROM meetings WHERE engine = ? AND opponent = ?",
            {older, newer});
    return played % 2 == 0 ? Proposal{kOfficialGame, {newer, older}}
                           : Proposal{kOfficialGame, {older, newer}};
  }

  const Moment& at_;
  const RatingBook& ratings_;
  std::vector<Fixture> under_way_;
  // Those that may play now, by id.
  std::vector<Entry> engines_;
};

}  // namespace

std::optional<Proposal> next_game(const Moment& at, const RatingBook& ratings) {
  return pause_of(at) ? std::nullopt : Scheduler(at, ratings).next();
}

Time next_official_time(const Moment& at) {
  const Time last = at.sql.value<Time>("SELECT last_official_at FROM arena").value_or(Time());
  // A clock that was set back must not stop the games.
  return (last > at.now ? Time() : last) + std::chrono::seconds(at.config.game_interval_seconds);
}

std::int64_t games_in_last_day(const Moment& at, Id engine) {
  return at.sql.number(
      "SELECT (SELECT count(*) FROM jobs WHERE ?1 IN (black, white)) + "
      "(SELECT count(*) FROM sides WHERE engine = ?1 AND kind IN ('gate', 'official') AND ended_at "
      "> ?2)",
      {engine, at.now - kDay});
}

}  // namespace drydock::server
