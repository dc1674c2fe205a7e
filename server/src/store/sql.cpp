#include "store/sql.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include <ranges>

#include "store/disk.h"

namespace drydock::server {
namespace {

constexpr int kBusyMilliseconds = 30'000;

struct Binder {
  SQLite::Statement& statement;
  int index;

  void operator()(std::monostate) const { statement.bind(index); }
  void operator()(std::int64_t number) const { statement.bind(index, number); }
  void operator()(double number) const { statement.bind(index, number); }
  void operator()(std::string_view text) const { statement.bind(index, std::string(text)); }
  void operator()(Bytes blob) const {
    statement.bind(index, blob.bytes.data(), static_cast<int>(blob.bytes.size()));
  }
};

// SQLite calls a full quota, or no room for the index of its log, an I/O error.
void throw_if_full(const SQLite::Exception& error, const SQLite::Database& database) {
  const int code = error.getErrorCode();
  const int cause = sqlite3_system_errno(database.getHandle());
  if (code == SQLITE_FULL ||
      ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && (cause == ENOSPC || cause == EDQUOT)))
    throw Setback(system_failure("write the database", ENOSPC).error());
}

}  // namespace

bool Row::is_null() const { return statement_.isColumnNull(column_); }
std::int64_t Row::integer() const { return statement_.getColumn(column_).getInt64(); }
void Row::fill(double& number) const { number = statement_.getColumn(column_).getDouble(); }
void Row::fill(std::string& text) const { text = statement_.getColumn(column_).getString(); }
void Row::fill(referee::GameKind& game) const {
  game = referee::parse_game_kind(statement_.getColumn(column_).getText()).value();
}

Sql::Sql(const Path& file)
    : database_(std::make_unique<SQLite::Database>(
          file.c_str(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX,
          kBusyMilliseconds)) {
  // A contact that its author has deleted must not stay in a free page.
  run_script("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
}

Sql::~Sql() = default;

void Sql::run_script(const std::string& statements) try {
  database_->exec(statements);
} catch (const SQLite::Exception& error) {
  throw_if_full(error, *database_);
  throw;
}

int Sql::run(const std::string& text, const Parameters& parameters) {
  each(text, parameters, [](Row) {});
  return database_->getChanges();
}

void Sql::each(const std::string& text, const Parameters& parameters,
               const std::function<void(Row)>& visit) try {
  SQLite::Statement& statement = statements_.try_emplace(text, *database_, text).first->second;
  // A statement left running would hold its snapshot of the database.
  const auto reset = [](SQLite::Statement* used) { used->tryReset(); };
  const std::unique_ptr<SQLite::Statement, decltype(reset)> guard(&statement);
  for (const auto& [index, parameter] : std::views::enumerate(parameters))
    std::visit(Binder{statement, static_cast<int>(index + 1)}, parameter.value);
  while (statement.executeStep()) visit(Row(statement));
} catch (const SQLite::Exception& error) {
  throw_if_full(error, *database_);
  throw;
}

}  // namespace drydock::server
