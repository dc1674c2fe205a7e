#include "arena/standings.h"

#include <spdlog/spdlog.h>
#include <spdlog/stopwatch.h>

#include <ranges>

#include "arena/references.h"

namespace drydock::server {
namespace {

using referee::PlayerIndex;

constexpr std::chrono::milliseconds kSlowSolve{50};

void rank(std::vector<Standing>& table, const referee::Ratings& ratings) {
  std::ranges::sort(table, {}, [](const Standing& row) {
    return std::tuple(row.rating.group, is_gate_engine(row.engine), -row.rating.rate,
                      row.engine.id);
  });
  Standing* above = nullptr;
  for (Standing& row : table) {
    if (row.rating.group != 0 || row.rating.need != referee::Need::Nothing ||
        is_gate_engine(row.engine))
      continue;
    row.rank = above == nullptr ? 1 : *above->rank + 1;
    if (above != nullptr)
      above->next = {row.engine.name, above->rating.rate - row.rating.rate,
                     ratings.error95_between(above->engine.id, row.engine.id)};
    above = &row;
  }
}

}  // namespace

RatingBook::RatingBook(Sql& sql) {
  sql.each(
      "SELECT game, engine, opponent, m.wins, m.draws, m.losses FROM engines e "
      "CROSS JOIN meetings m ON engine = e.id AND opponent > e.id",
      {}, [&](Row row) {
        GameKind game{};
        referee::Meeting m;
        row.read(game, m.one, m.other, m.wins, m.draws, m.losses);
        add(game, m);
      });
}

void RatingBook::add(GameKind game, referee::Meeting meeting) {
  Page& page = pages_[std::to_underlying(game)];
  page.table.add(meeting);
  page.is_stale = true;
}

void RatingBook::solve(Sql& sql) {
  for (const GameKind game : referee::kGameKinds) {
    Page& page = pages_[std::to_underlying(game)];
    if (!page.is_stale) continue;
    referee::Results& results = page.table.results;
    results.last_played.assign(sql.number("SELECT max(id) FROM engines") + 1, 0);
    for (const auto& [id, time] : sql.all<Id, std::int64_t>(
             "SELECT id, coalesce(last_played, registered_at) FROM engines WHERE game = ?", {game}))
      results.last_played[id] = time;
    results.links.clear();
    for (const auto& [one, other, difference, error95] :
         sql.all<PlayerIndex, PlayerIndex, double, double>(
             "SELECT one, other, difference, error95 FROM links JOIN engines a ON a.id = one "
             "JOIN engines b ON b.id = other WHERE a.game = ? AND coalesce(a.retired_at, "
             "b.retired_at) IS NULL",
             {game}))
      results.links.push_back({one, other, difference, error95});
    results.anchor =
        sql.value<PlayerIndex>("SELECT id FROM engines WHERE name = ?", {anchor_name(game)});
    results.anchor_rate = kAnchorRate;
    const spdlog::stopwatch watch;
    page.ratings = referee::Ratings(results);
    if (watch.elapsed() > kSlowSolve)
      spdlog::info("Solved the {} ratings of {} pairs in {} ms", name_of(game),
                   results.meetings.size(), watch.elapsed_ms().count());
    page.is_stale = false;
  }
}

const Standing* Standings::of(const Entry& engine) const {
  const auto row = rows.find(engine.id);
  return row == rows.end() ? nullptr : &tables.at(engine.game)[row->second];
}

Standings make_standings(const Moment& at, const RatingBook& ratings) {
  Standings standings{at.now, {}, {}};
  for (const GameKind game : referee::kGameKinds) {
    std::vector<Standing>& table = standings.tables[game];
    for (Entry& engine : engines_where(at.sql, "game = ? AND passed_at IS NOT NULL", {game})) {
      const auto rating = ratings.of(game).of(engine.id);
      // The gate engine has a row from the start, though never a number.
      if (rating || (is_gate_engine(engine) && engine.is_active()))
        table.push_back({std::move(engine), rating.value_or(referee::Rating())});
    }
    rank(table, ratings.of(game));
    for (const auto& [row, standing] : std::views::enumerate(table))
      standings.rows[standing.engine.id] = row;
  }
  return standings;
}

void record_history(const Moment& at, const Standings& standings) {
  if (at.sql.run("UPDATE arena SET history_day = ?1 WHERE coalesce(history_day, 0) < ?1",
                 {at.today()}) == 0)
    return;
  for (const Standing& row : standings.tables | std::views::values | std::views::join)
    if (!is_gate_engine(row.engine))
      at.sql.run("INSERT INTO history VALUES (?, ?, ?, ?, ?)",
                 {row.engine.id, at.today(), row.rating.rate, row.rating.error95,
                  row.rating.need != referee::Need::Nothing});
}

}  // namespace drydock::server
