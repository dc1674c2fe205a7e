#include "arena/references.h"

#include <format>

#include "arena/departures.h"
#include "drydock/aotc/sha256.h"
#include "drydock/system/installation.h"

namespace drydock::server {
namespace {

// warden-shogi less sentinel-shogi, as docs/reference-engines.md measures it.
constexpr double kWardenLead = 308;
constexpr double kWardenLeadError95 = 97;

}  // namespace

std::string baseline_name(GameKind game) { return std::format("squire-{}", name_of(game)); }

std::string anchor_name(GameKind game) { return std::format("sentinel-{}", name_of(game)); }

bool is_gate_engine(const Entry& engine) { return engine.name.starts_with("squire-"); }

std::optional<Entry> baseline_of(Sql& sql, GameKind game) {
  auto baseline = engine_named(sql, baseline_name(game));
  return baseline && baseline->is_active() && !baseline->is_suspended ? baseline : std::nullopt;
}

Entry install_reference(const Arena& arena, const Moment& at, const std::string& name,
                        GameKind game, const Engine& engine) {
  or_throw(arena.blobs.store(engine));
  const auto old = engine_named(at.sql, name);
  if (old) at.sql.run("UPDATE engines SET name = name || '-' || id WHERE id = ?", {old->id});
  const Id id = insert_engine(at.sql, name, game, engine, at.now);
  at.sql.run("UPDATE engines SET is_reference = TRUE, passed_at = ? WHERE id = ?", {at.now, id});
  if (old) retire(at, *old, kReplaced);
  return engine_with_id(at.sql, id);
}

void link_references(const Moment& at, Id one, Id other, double difference, double error95) {
  at.sql.run("DELETE FROM links WHERE one IN (?1, ?2) AND other IN (?1, ?2)", {one, other});
  at.sql.run("INSERT INTO links VALUES (?, ?, ?, ?)", {one, other, difference, error95});
}

void install_bundled_references(const Arena& arena) {
  arena.write([&](const Moment& at) {
    if (at.sql.number("SELECT 1 FROM engines LIMIT 1")) return;
    const auto install = [&](const std::string& name, GameKind game) {
      const std::string wasm = or_throw(read_file(bundled_engine(name), kMaxModuleBytes));
      return install_reference(arena, at, name, game, {wasm, sha256(wasm), {}}).id;
    };
    install(baseline_name(GameKind::Chess), GameKind::Chess);
    install(anchor_name(GameKind::Chess), GameKind::Chess);
    install(baseline_name(GameKind::Shogi), GameKind::Shogi);
    const Id sentinel = install(anchor_name(GameKind::Shogi), GameKind::Shogi);
    link_references(at, install("warden-shogi", GameKind::Shogi), sentinel, kWardenLead,
                    kWardenLeadError95);
  });
}

}  // namespace drydock::server
