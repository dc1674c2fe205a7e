#include "store/store.h"

#include <array>
#include <format>

#include "store/disk.h"

namespace drydock::server {
namespace {

constexpr std::size_t kReaders = 8;

// NOLINTBEGIN(modernize-avoid-c-arrays)
constexpr char kFirstMigration[] = {
#embed "../../migrations/001-arena.sql"
    , 0};
constexpr char kPeopleMigration[] = {
#embed "../../migrations/002-people.sql"
    , 0};
constexpr char kForumMigration[] = {
#embed "../../migrations/003-forum.sql"
    , 0};
constexpr char kRoundsMigration[] = {
#embed "../../migrations/004-rounds.sql"
    , 0};
// NOLINTEND(modernize-avoid-c-arrays)
// The schema's version is the number of these that have run. One that was released never changes.
constexpr auto kMigrations = std::to_array<const char*>(
    {kFirstMigration, kPeopleMigration, kForumMigration, kRoundsMigration});

void transact(Sql& sql, const char* begin, const std::function<void(Sql&)>& work) {
  sql.run(begin);
  try {
    work(sql);
    sql.run("COMMIT");
  } catch (...) {
    // After some errors SQLite has rolled back already.
    try {
      sql.run("ROLLBACK");
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
    throw;
  }
}

}  // namespace

Result<std::unique_ptr<Store>> Store::open(const Path& folder) try {
  std::unique_ptr<Store> store(new Store(folder / kFile));
  std::size_t version = 0;
  store->writer_.run_script("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 67108864");
  store->write([&](Sql& sql) {
    for (version = sql.number("PRAGMA user_version"); version < kMigrations.size(); ++version)
      sql.run_script(
          std::format("{}; PRAGMA user_version = {}", kMigrations[version], version + 1));
  });
  if (version > kMigrations.size())
    return failure("data_too_new",
                   std::format("{} has version {} of the schema, and this release knows {}",
                               shown(folder), version, kMigrations.size()),
                   "Use the release that last ran it, or a later one.");
  while (store->idle_readers_.size() < kReaders)
    store->idle_readers_.push_back(std::make_unique<Sql>(store->file_));
  return store;
} catch (const std::exception& error) {
  if (Error cause = error_of(error); cause.code == kDiskFull) return std::unexpected(cause);
  return failure("bad_data", std::format("Cannot open {}: {}", shown(folder / kFile), error.what()),
                 "Check the folder and its disk, or restore a backup.");
}

void Store::read(const std::function<void(Sql&)>& work) {
  const auto give_back = [this](Sql* sql) {
    const std::scoped_lock lock(lending_);
    idle_readers_.emplace_back(sql);
    has_reader_.notify_one();
  };
  std::unique_lock lock(lending_);
  has_reader_.wait(lock, [this] { return !idle_readers_.empty(); });
  const std::unique_ptr<Sql, decltype(give_back)> reader(idle_readers_.back().release(), give_back);
  idle_readers_.pop_back();
  lock.unlock();
  transact(*reader, "BEGIN", work);
}

void Store::write(const std::function<void(Sql&)>& work) {
  const std::scoped_lock lock(writing_);
  const std::int64_t before = writer_.number("SELECT total_changes()");
  transact(writer_, "BEGIN IMMEDIATE", work);
  if (writer_.number("SELECT total_changes()") != before) note_change();
}

void Store::write_quietly(const std::function<void(Sql&)>& work) {
  const std::scoped_lock lock(writing_);
  transact(writer_, "BEGIN IMMEDIATE", work);
}

bool Store::notice_outside_change() {
  const std::scoped_lock lock(writing_);
  const std::int64_t version = writer_.number("PRAGMA data_version");
  if (version == std::exchange(outside_version_, version)) return false;
  note_change();
  return true;
}

void Store::empty_log() {
  const std::scoped_lock lock(writing_);
  writer_.run("PRAGMA wal_checkpoint(TRUNCATE)");
}

void Store::copy_to(const Path& file) const { Sql(file_).run("VACUUM INTO ?", {file.native()}); }

}  // namespace drydock::server
