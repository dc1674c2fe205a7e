#include "arena/housekeeping.h"

#include "arena/departures.h"
#include "arena/references.h"
#include "arena/visitors.h"

namespace drydock::server {
namespace {

// Keeps one transaction short, after a long stop or a change of the limit.
constexpr int kTranscriptsAtOnce = 5000;

std::set<std::string> strings(Sql& sql, const std::string& query) {
  std::set<std::string> all;
  for (auto& [text] : sql.all<std::string>(query)) all.insert(std::move(text));
  return all;
}

}  // namespace

void run_gate_clocks(const Moment& at, Duration elapsed) {
  const std::chrono::hours limit(at.config.gate_hours);
  for (const Entry& engine :
       engines_where(at.sql,
                     "retired_at IS NULL AND passed_at IS NULL AND NOT EXISTS (SELECT 1 FROM jobs "
                     "WHERE e.id IN (black, white))")) {
    const auto baseline = baseline_of(at.sql, engine.game);
    if (!engine.can_play(at.now) || !baseline || !baseline->can_play(at.now)) continue;
    const Duration ready_for = at.now - std::max(*engine.compiled_at, *baseline->compiled_at);
    const auto waited = at.sql.value<Duration>(
        "UPDATE engines SET gate_waited = gate_waited + ? WHERE id = ? RETURNING gate_waited",
        {std::max(Duration(), std::min(elapsed, ready_for)), engine.id});
    if (waited >= limit) retire(at, engine, kLateAtGate);
  }
}

bool expire(const Moment& at) {
  expire_visits(at);
  // A day's grace, in case the clock is set back.
  at.sql.run("DELETE FROM spent_challenges WHERE expires_at < ?", {at.now - kDay});
  at.sql.run("DELETE FROM checks WHERE day < ?", {at.today()});
  at.sql.run(
      "DELETE FROM transcripts WHERE rowid IN (SELECT rowid FROM transcripts WHERE ended_at <= ? "
      "LIMIT ?)",
      {at.now - std::chrono::days(at.config.keep_transcripts_days), kTranscriptsAtOnce});
  return at.sql.run("UPDATE engines SET has_files = FALSE WHERE has_files AND retired_at <= ?",
                    {at.now - std::chrono::hours(at.config.keep_files_hours)}) > 0;
}

std::set<std::string> blobs_in_use(Sql& sql) {
  return strings(sql,
                 "SELECT sha256 FROM engines WHERE has_files UNION "
                 "SELECT f.sha256 FROM engine_files f JOIN engines ON id = engine WHERE has_files");
}

std::set<std::string> engines_in_use(Sql& sql) {
  return strings(sql, "SELECT content_hash FROM engines WHERE has_files");
}

}  // namespace drydock::server
