#include "arena/fixtures.h"

#include <format>
#include <nlohmann/json.hpp>

#include "arena/consequences.h"
#include "drydock/aotc/sha256.h"
#include "drydock/referee/text.h"
#include "drydock/system/bytes.h"
#include "drydock/worker/workers.h"
#include "identity/crypto.h"
#include "log.h"
#include "store/compression.h"

namespace drydock::server {
namespace {

using referee::Reason;
using referee::Record;
using referee::Side;

constexpr std::size_t kIdDigits = 16;
// A crash this early says nothing of strength.
constexpr std::size_t kPliesOfAnEarlyCrash = 30;

std::string_view outcome_for(Side side, referee::Outcome outcome) {
  if (outcome.reason == Reason::Void) return "void";
  if (!outcome.winner) return "draw";
  return outcome.winner == side ? "win" : "loss";
}

bool is_rated(const Fixture& fixture, const Record& record) {
  const bool crashed_early =
      record.outcome.reason == Reason::Crash && record.moves.size() <= kPliesOfAnEarlyCrash;
  return fixture.kind == kOfficialGame && record.outcome.reason != Reason::Void && !crashed_early;
}

std::string text_of(const worker::Transcript& transcript) {
  Json turns = Json::array();
  for (const auto& [input, output] : transcript)
    turns.push_back({{"input", input}, {"output", referee::latin1_to_utf8(output)}});
  return turns.dump();
}

void add_to_sums(const Moment& at, Id engine, Id opponent, std::string_view outcome,
                 std::size_t moves, const referee::Usage& usage) {
  const bool won = outcome == "win";
  const bool drew = outcome == "draw";
  const bool lost = outcome == "loss";
  at.sql.run(
      "UPDATE engines SET wins = wins + ?, draws = draws + ?, losses = losses + ?, moves = moves + "
      "?, "
      "charged = charged + ?, docking = docking + ?, peak_bytes = max(peak_bytes, ?), last_played "
      "= ? WHERE id = ?",
      {won, drew, lost, moves, usage.charged, usage.docking_fee(), usage.memory_bytes, at.now,
       engine});
  at.sql.run(
      "INSERT INTO meetings VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET "
      "wins = wins + ?3, draws = draws + ?4, losses = losses + ?5",
      {engine, opponent, won, drew, lost});
}

void store_game(const Moment& at, const Fixture& fixture, const PackedResult& result) {
  const Record& record = result.record;
  const Time last = at.sql.value<Time>("SELECT max(ended_at) FROM games").value_or(Time());
  const Time end = std::max(at.now, last + Duration(1));
  at.sql.run("DELETE FROM jobs WHERE id = ?", {fixture.id});
  at.sql.run("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
             {end, fixture.id, fixture.kind, record.settings.game, fixture.engines.first,
              fixture.engines.second, fixture.started_at,
              record.outcome.winner.transform([](Side side) { return name_of(side); }),
              name_of(record.outcome.reason), record.moves.size(), is_rated(fixture, record)});
  at.sql.run("INSERT INTO records VALUES (?, ?)", {end, Bytes{result.public_record}});

  std::uint64_t instructions = 0;
  for (const Side side : referee::kSides) {
    const Id engine = fixture.engines[side];
    const Id opponent = fixture.engines[opponent_of(side)];
    const referee::Usage usage = total_usage(record, side);
    const std::size_t moves = std::ranges::count(record.moves, side, &referee::MoveRecord::side);
    const std::string_view outcome = outcome_for(side, record.outcome);
    instructions += usage.instructions;
    at.sql.run("INSERT INTO sides VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
               {engine, fixture.kind, end, opponent, outcome, moves, usage.instructions,
                usage.charged, usage.memory_bytes});
    at.sql.run("INSERT INTO transcripts VALUES (?, ?, ?)",
               {end, engine, Bytes{result.transcripts[side]}});
    if (is_rated(fixture, record)) add_to_sums(at, engine, opponent, outcome, moves, usage);
  }
  at.sql.run(
      "INSERT INTO days VALUES (?1, 1, ?2) ON CONFLICT DO UPDATE SET games = games + 1, "
      "instructions = instructions + ?2",
      {at.today(), instructions});
}

}  // namespace

std::string new_game_id() { return sha256(random_bytes(kKeyBytes)).substr(0, kIdDigits); }

std::uint64_t new_seed() {
  return array_of<std::uint64_t>(random_bytes(sizeof(std::uint64_t))).front() & kMaxSeed;
}

Json public_record(const Record& record) {
  Json all = to_json(record);
  Json kept;
  for (const char* field : {"rulesVersion", "seed", "movetime", "moves"})
    kept[field] = std::move(all[field]);
  return kept;
}

std::string public_ending(const Record& record) {
  const auto [winner, reason] = record.outcome;
  if (reason == Reason::Void) return "The game is void.";
  std::string cause(name_of(reason));
  std::ranges::replace(cause, '_', ' ');
  return winner ? std::format("{} won ({}).", title_of(*winner, record.settings.game), cause)
                : std::format("Drawn ({}).", cause);
}

// What trips the CPU guard would trip it again, and take minutes to. A game that has
// failed its audit could pass unseen the next time.
bool is_worth_another_try(const Config& config, int failures, const Error& error) {
  return error.code != kCpuGuard && error.code != worker::kAuditMismatch &&
         failures + 1 < config.game_attempts;
}

std::vector<Fixture> fixtures_under_way(Sql& sql) {
  std::vector<Fixture> fixtures;
  sql.each("SELECT * FROM jobs ORDER BY started_at", {}, [&](Row row) {
    Fixture& f = fixtures.emplace_back();
    row.read(f.id, f.kind, f.engines.first, f.engines.second, f.seed, f.movetime, f.started_at,
             f.failures, f.not_before);
  });
  return fixtures;
}

void start_fixture(const Moment& at, std::string_view kind, referee::BySide<Id> engines) {
  at.sql.run("INSERT INTO jobs VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 0, ?7)",
             {new_game_id(), kind, engines.first, engines.second, new_seed(),
              at.config.move_time_ms, at.now});
  at.sql.run("UPDATE arena SET last_kind = ?", {kind});
  if (kind == kOfficialGame) at.sql.run("UPDATE arena SET last_official_at = ?", {at.now});
}

worker::Job job_of(Sql& sql, const Fixture& fixture) {
  worker::Job job{.id = fixture.id, .seed = fixture.seed};
  for (const Side side : referee::kSides) {
    const Entry engine = engine_with_id(sql, fixture.engines[side]);
    job.game = engine.game;
    job.seats[side] = {engine.name, contents_of(sql, engine), fixture.movetime};
  }
  return job;
}

PackedResult pack(worker::JobResult result) {
  PackedResult packed{std::move(result.id), std::move(result.record)};
  packed.public_record = compressed(public_record(packed.record).dump());
  for (const Side side : referee::kSides)
    packed.transcripts[side] = compressed(text_of(result.transcripts[side]));
  return packed;
}

std::optional<referee::Meeting> take_result(const Moment& at, const PackedResult& result) {
  const std::vector<Fixture> fixtures = fixtures_under_way(at.sql);
  const auto fixture = std::ranges::find(fixtures, result.id, &Fixture::id);
  const Record& record = result.record;
  // A game that a shutdown stopped is no failure.
  if (fixture == fixtures.end() || (record.failure && record.failure->error.code == "interrupted"))
    return {};
  log_event(record.failure ? spdlog::level::warn : spdlog::level::info,
            std::format("{} game {}: {}", fixture->kind, result.id, record.explanation),
            {{"event", "game"},
             {"id", result.id},
             {"kind", fixture->kind},
             {"ending", name_of(record.outcome.reason)},
             {"plies", record.moves.size()}});
  // A full disk says nothing of the game, so it uses up no attempt.
  const bool lacks_room = record.failure && record.failure->error.code == kDiskFull;
  if (lacks_room || (record.failure &&
                     is_worth_another_try(at.config, fixture->failures, record.failure->error))) {
    at.sql.run("UPDATE jobs SET failures = failures + ?, not_before = ? WHERE id = ?",
               {!lacks_room, at.now + std::chrono::seconds(at.config.retry_seconds), result.id});
    return {};
  }

  store_game(at, *fixture, result);
  for (const Side side : referee::kSides)
    draw_consequences(at, fixture->kind == kGateGame, fixture->engines[side], side, record);
  if (!is_rated(*fixture, record)) return {};
  const auto winner = record.outcome.winner;
  return referee::Meeting{static_cast<referee::PlayerIndex>(fixture->engines.first),
                          static_cast<referee::PlayerIndex>(fixture->engines.second),
                          winner == Side::First ? 1U : 0U, winner ? 0U : 1U,
                          winner == Side::Second ? 1U : 0U};
}

}  // namespace drydock::server
