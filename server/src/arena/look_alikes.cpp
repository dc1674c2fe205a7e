#include "arena/look_alikes.h"

#include <format>

#include "arena/quotas.h"
#include "drydock/instrumenter/admission.h"

namespace drydock::server {

LookAlikes::LookAlikes(const Arena& arena, const Engine& engine, const Module& module)
    : arena_(arena), content_hash_(worker::EngineRef::of(engine).content_hash()) {
  if (arena.config.look_alike_seconds != 0) fingerprint_ = fingerprint_of(module, engine.files);
}

Answer<> LookAlikes::check(const Moment& at) {
  for (const Entry& twin :
       engines_where(at.sql, "content_hash = ? AND retired_at IS NULL", {content_hash_}))
    return refuse("duplicate_engine",
                  std::format("The same module and files are registered as {}", twin.name));

  const std::chrono::seconds window(at.config.look_alike_seconds);
  if (window.count() == 0) return {};
  // The newest first, so that Retry-After is long enough for them all.
  const std::vector<Entry> recent = engines_where(
      at.sql,
      std::format("registered_at > ? AND e.id > ? AND has_files AND {} ORDER BY e.id DESC",
                  kCountsForLimits),
      {at.now - window, last_compared_});
  for (const Entry& entry : recent) {
    // One that cannot be read is no reason to turn others away.
    const auto other = arena_.blobs.load(contents_of(at.sql, entry));
    const auto module = other.and_then([](const Engine& loaded) { return admit(loaded.wasm); });
    if (module && likeness(fingerprint_, fingerprint_of(*module, other->files)) >= kLookAlike)
      return refuse(
          "similar_engine",
          std::format("It looks like an engine that was registered in the last {} s. That "
                      "is a guess, and it ends with the wait",
                      window.count()),
          entry.registered_at + window - at.now);
  }
  if (!recent.empty()) last_compared_ = recent.front().id;
  return {};
}

}  // namespace drydock::server
