#include "arena/departures.h"

#include <format>

#include "drydock/aotc/sha256.h"

namespace drydock::server {

const Departure& departure_of(const Entry& engine) {
  static constexpr std::array kAll{kLostAtGate,      kDrewAtGate, kLateAtGate, kNotCompiled,
                                   kCrashedTooOften, kReplaced,   kWithdrawn,  kRemoved};
  return kAll.at(std::ranges::find(kAll, engine.departure.value(), &Departure::code) -
                 kAll.begin());
}

void retire(const Moment& at, const Entry& engine, const Departure& departure) {
  const std::int64_t fallen =
      at.sql.number("SELECT max(fallen_number) FROM engines WHERE game = ?", {engine.game});
  at.sql.run(
      "UPDATE engines SET retired_at = ?, departure = ?, fallen_number = ? WHERE id = ? AND "
      "retired_at IS NULL",
      {at.now, departure.code, departure.is_a_fall ? std::optional(fallen + 1) : std::nullopt,
       engine.id});
}

void remove_engine(const Moment& at, const Entry& engine, const Departure& departure) {
  retire(at, engine, departure);
  at.sql.run("UPDATE engines SET contact = NULL WHERE id = ?", {engine.id});
}

void pass_gate(const Moment& at, const Entry& engine) {
  at.sql.run("UPDATE engines SET passed_at = ? WHERE id = ?", {at.now, engine.id});
  at.sql.run("UPDATE authors SET first_pass_at = ? WHERE id = ? AND first_pass_at IS NULL",
             {at.now, engine.author.transform(id_of)});
  for (const Entry& older : engines_where(at.sql, "line = ? AND e.id < ? AND retired_at IS NULL",
                                          {engine.line, engine.id})) {
    retire(at, older, kReplaced);
    at.sql.run("UPDATE engines SET replaced_by = ? WHERE id = ?", {engine.id, older.id});
  }
}

Answer<Entry> owned_engine(Sql& sql, std::string_view name, std::string_view token) {
  if (token.empty()) return refuse("token_required", "The request has no token");
  return find_engine(sql, name).and_then([&](Entry engine) -> Answer<Entry> {
    if (!sql.number("SELECT 1 FROM engines WHERE id = ? AND token_hash = ?",
                    {engine.id, sha256(token)}))
      return refuse("bad_token", std::format("That is not the token of {}", name));
    return engine;
  });
}

}  // namespace drydock::server
