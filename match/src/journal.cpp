#include "drydock/match/journal.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <format>
#include <nlohmann/json.hpp>

#include "text_file.h"

namespace drydock::match {
namespace {

constexpr const char* kIdentityFile = "drydock-match.json";
constexpr const char* kPgnFile = "games.pgn";

// Writing a game again at its own place repairs one that a kill has torn, and keeps those after it.
Result<> write_at(const Path& path, std::uintmax_t& offset, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  while (!bytes.empty()) {
    const ssize_t count =
        file ? pwrite(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset)) : -1;
    if (count < 0) return system_failure("write " + shown(path));
    bytes.remove_prefix(count);
    offset += count;
  }
  return {};
}

}  // namespace

Result<Journal> Journal::open(const Path& folder, const std::string& identity) {
  std::error_code error;
  create_directories(folder, error);
  Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock) return system_failure("make " + shown(folder), error ? error.value() : errno);
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0)
    return failure("match_in_use", "Another match is writing to " + shown(folder),
                   "Wait for it, or use another --out.");

  Journal journal(folder, std::move(lock));
  const bool has_games =
      exists(folder / kGamesFile) || exists(folder / kPgnFile) || exists(folder / "kif");
  if (has_games && read_file(folder / kIdentityFile, kMiB).value_or("") != identity)
    return journal.belongs_to_another();
  if (auto written = replace_file(folder / kIdentityFile, identity); !written)
    return std::unexpected(written.error());
  journal.saved_.open(folder / kGamesFile);
  return journal;
}

std::unexpected<Error> Journal::belongs_to_another() const {
  return failure("match_differs", shown(folder_) + " has the games of another match",
                 "Its engines, times, seed, book or adjudication differ. Use another --out.");
}

Result<std::optional<referee::Record>> Journal::next_saved() {
  std::string line;
  // A last line with no line feed was being written.
  if (!std::getline(saved_, line) || saved_.eof()) return std::nullopt;
  auto record = referee::parse_record(line);
  if (!record) return std::unexpected(located(folder_ / kGamesFile, games_ + 1, record.error()));
  games_bytes_ += line.size() + 1;
  return export_game(*record).transform([&] { return std::optional(std::move(*record)); });
}

Result<> Journal::append(const referee::Record& record) {
  return write_at(folder_ / kGamesFile, games_bytes_, to_json(record).dump() + '\n').and_then([&] {
    return export_game(record);
  });
}

Result<> Journal::export_game(const referee::Record& record) {
  ++games_;
  if (record.settings.game == referee::GameKind::Chess)
    return write_at(folder_ / kPgnFile, pgn_bytes_, to_pgn(record));
  std::error_code ignored;
  create_directory(folder_ / "kif", ignored);
  return write_file(folder_ / "kif" / std::format("{:06}.kif", games_), to_kif(record));
}

}  // namespace drydock::match
