#include "store/rows.h"

#include <algorithm>

namespace drydock::server {
namespace {

const std::string kAuthorColumns =
    "a.id, a.name, a.created_at, a.renamed_at, a.first_pass_at, a.is_flagged";

Author read_author(Row& row) {
  Author a;
  row.read(a.id, a.name, a.created_at, a.renamed_at, a.first_pass_at, a.is_flagged);
  return a;
}

template <typename T>
std::optional<T> first_of(std::vector<T> rows) {
  if (rows.empty()) return {};
  return std::move(rows.front());
}

}  // namespace

std::vector<Entry> engines_where(Sql& sql, const std::string& rest, const Parameters& parameters) {
  const std::string select = R"(
      SELECT e.id, e.name, game, is_reference, sha256, wasm_bytes, registered_at, line, agent, license,
        contact IS NOT NULL, compiled_at, passed_at, gate_games, gate_wins, crashes, is_suspended,
        rests_until, retired_at, departure, replaced_by, fallen_number,
        wins, draws, losses, moves, charged,
        docking, peak_bytes, last_played, )" +
                             kAuthorColumns +
                             " FROM engines e LEFT JOIN authors a ON a.id = e.author WHERE ";
  std::vector<Entry> engines;
  sql.each(select + rest, parameters, [&](Row row) {
    Entry& e = engines.emplace_back();
    row.read(e.id, e.name, e.game, e.is_reference, e.sha256, e.wasm_bytes, e.registered_at, e.line,
             e.agent, e.license, e.has_contact, e.compiled_at, e.passed_at, e.gate_games,
             e.gate_wins, e.crashes, e.is_suspended, e.rests_until, e.retired_at, e.departure,
             e.replaced_by, e.fallen_number, e.record.wins, e.record.draws, e.record.losses,
             e.moves, e.charged, e.docking, e.peak_bytes, e.last_played);
    if (Author author = read_author(row); author.id != 0) e.author = std::move(author);
  });
  return engines;
}

std::vector<Author> authors_where(Sql& sql, const std::string& rest, const Parameters& parameters) {
  std::vector<Author> authors;
  sql.each("SELECT " + kAuthorColumns + " FROM authors a WHERE " + rest, parameters,
           [&](Row row) { authors.push_back(read_author(row)); });
  return authors;
}

std::optional<Entry> engine_named(Sql& sql, std::string_view name) {
  return first_of(engines_where(sql, "e.name = ?", {name}));
}

bool is_name_taken(Sql& sql, std::string_view name) {
  return sql.number("SELECT 1 FROM engines WHERE name = ?1 OR hidden_name = ?1", {name}) != 0;
}

Entry engine_with_id(Sql& sql, Id id) { return engines_where(sql, "e.id = ?", {id}).at(0); }

std::optional<std::string> engine_name(Sql& sql, std::optional<Id> id) {
  if (!id) return {};
  return sql.value<std::string>("SELECT name FROM engines WHERE id = ?", {id});
}

worker::EngineRef contents_of(Sql& sql, const Entry& engine) {
  worker::EngineRef ref{engine.sha256, {}};
  for (auto& [path, hash] : sql.all<std::string, std::string>(
           "SELECT path, sha256 FROM engine_files WHERE engine = ? ORDER BY path", {engine.id}))
    ref.files.push_back({std::move(path), std::move(hash)});
  return ref;
}

std::optional<Author> author_named(Sql& sql, std::string_view name) {
  return first_of(authors_where(sql, "name = ?", {name}));
}

std::optional<Author> author_with_key(Sql& sql, std::string_view public_key) {
  return first_of(authors_where(sql, "public_key = ?", {public_key}));
}

Id insert_engine(Sql& sql, std::string_view name, GameKind game, const Engine& engine, Time now) {
  const worker::EngineRef ref = worker::EngineRef::of(engine);
  const Id id = sql.number(
      "INSERT INTO engines (name, game, sha256, wasm_bytes, content_hash, registered_at) "
      "VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
      {name, game, engine.sha256, engine.wasm.size(), ref.content_hash(), now});
  for (const auto& [path, hash] : ref.files)
    sql.run("INSERT INTO engine_files VALUES (?, ?, ?, ?)",
            {id, path, hash, std::ranges::find(engine.files, path, &DataFile::path)->bytes.size()});
  return id;
}

}  // namespace drydock::server
