#include "arena/consequences.h"

#include "arena/departures.h"
#include "drydock/worker/workers.h"

namespace drydock::server {
namespace {

// In units of the pause before a retry.
constexpr int kRest = 10;

// A game that tells the ratings nothing would be chosen again at once, ahead of all others.
void rest(const Moment& at, const Entry& engine) {
  at.sql.run("UPDATE engines SET rests_until = ? WHERE id = ?",
             {at.now + kRest * std::chrono::seconds(at.config.retry_seconds), engine.id});
}

void count_void(const Moment& at, const Entry& engine, const Error& error) {
  if (error.code == kCpuGuard)
    at.sql.run(
        "UPDATE engines SET guard_voids = guard_voids + 1, is_suspended = guard_voids + 1 >= ? "
        "WHERE id = ?",
        {at.config.guard_voids, engine.id});
  else if (error.code != worker::kAuditMismatch)
    rest(at, engine);
}

void count_gate_game(const Moment& at, const Entry& engine, bool won, bool lost) {
  at.sql.run(
      "UPDATE engines SET gate_games = gate_games + 1, gate_wins = gate_wins + ? WHERE id = ?",
      {won, engine.id});
  if (lost)
    retire(at, engine, kLostAtGate);
  else if (engine.gate_games + 1 < at.config.gate_games)
    return;
  else if (won || engine.gate_wins > 0)
    pass_gate(at, engine);
  else
    retire(at, engine, kDrewAtGate);
}

// Withdrawing the engine during its last game does not spare the author.
void count_crash(const Moment& at, const Entry& engine) {
  at.sql.run("UPDATE engines SET crashes = crashes + 1 WHERE id = ?", {engine.id});
  if (engine.is_reference) rest(at, engine);
  if (engine.is_reference || engine.crashes + 1 < at.config.abnormal_endings) return;
  retire(at, engine, kCrashedTooOften);
  at.sql.run("UPDATE authors SET is_flagged = TRUE WHERE id = ?", {engine.author.transform(id_of)});
}

}  // namespace

void draw_consequences(const Moment& at, bool is_gate_game, Id id, referee::Side side,
                       const referee::Record& record) {
  const Entry engine = engine_with_id(at.sql, id);
  const bool lost = record.outcome.winner == opponent_of(side);
  if (record.failure) {
    if (record.failure->side == side) count_void(at, engine, record.failure->error);
  } else if (is_gate_game) {
    if (engine.is_in_gate()) count_gate_game(at, engine, record.outcome.winner == side, lost);
  } else if (lost && record.outcome.reason == referee::Reason::Crash) {
    count_crash(at, engine);
  }
}

}  // namespace drydock::server
