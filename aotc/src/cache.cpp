#include "drydock/aotc/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <format>
#include <vector>

#include "drydock/aotc/sha256.h"
#include "drydock/system/environment.h"

namespace drydock {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxEntryBytes = 512 * kMiB;
constexpr std::chrono::milliseconds kLockInterval{20};

Result<> make_private_folders(const Path& path) {
  if (mkdir(path.c_str(), S_IRWXU) == 0 || errno == EEXIST) return {};
  if (errno != ENOENT || path == path.parent_path())
    return system_failure("make the cache folder " + shown(path));
  return make_private_folders(path.parent_path()).and_then([&]() -> Result<> {
    if (mkdir(path.c_str(), S_IRWXU) == 0 || errno == EEXIST) return {};
    return system_failure("make the cache folder " + shown(path));
  });
}

// Whoever can write to the cache chooses the code that engines run.
std::unexpected<Error> not_private(const Path& path) {
  return failure("cache_not_private",
                 std::format("{} is not a folder that only you can write to", shown(path)),
                 "Remove it, or set DRYDOCK_CACHE to another folder.");
}

Result<> require_private(const Path& path) {
  if (auto made = make_private_folders(path); !made) return made;
  struct stat status{};
  if (lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
      (status.st_mode & (S_IWGRP | S_IWOTH)) == 0 &&
      ((status.st_mode & ACCESSPERMS) == S_IRWXU || chmod(path.c_str(), S_IRWXU) == 0))
    return {};
  return not_private(path);
}

// The outer folder may be the user's own, so its mode is not ours to change.
bool lets_strangers_rename(const Path& folder) {
  struct stat status{};
  return stat(folder.c_str(), &status) == 0 && ((status.st_mode & (S_IWOTH | S_ISVTX)) == S_IWOTH ||
                                                (status.st_uid != geteuid() && status.st_uid != 0));
}

// The lock is on the folder itself, so the kernel lets go of it when its holder dies.
Descriptor try_lock(const Path& folder) {
  Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat status{};
  const bool is_held = lock && flock(lock.get(), LOCK_EX | LOCK_NB) == 0 &&
                       fstat(lock.get(), &status) == 0 && status.st_nlink != 0;
  return is_held ? std::move(lock) : Descriptor();
}

// The key is part of the sum, so an entry is also no good under another name.
std::string checksum(const std::string& key, std::string_view bytes) {
  return sha256(key + sha256(bytes));
}

}  // namespace

WorkFolder::~WorkFolder() {
  if (lock_) remove_quietly(path_);
}

Result<Cache> Cache::open(const Path& folder, std::uint64_t most_bytes) {
  if (lets_strangers_rename(folder)) return not_private(folder);
  Cache cache(fs::absolute(folder), most_bytes);
  return require_private(cache.entries_)
      .and_then([&] { return require_private(cache.work_); })
      .transform([&] { return cache; });
}

Result<Cache> Cache::open_default() {
  const auto mebibytes = number_from_environment("DRYDOCK_CACHE_MIB", 1, 1 << 30);
  if (!mebibytes) return std::unexpected(mebibytes.error());
  const std::uint64_t most_bytes = *mebibytes ? **mebibytes * kMiB : kDefaultBytes;
  if (const auto folder = from_environment("DRYDOCK_CACHE")) return open(*folder, most_bytes);
  if (const auto folder = from_environment("XDG_CACHE_HOME"); folder && folder->starts_with('/'))
    return open(Path(*folder) / "drydock", most_bytes);
  if (const auto home = from_environment("HOME"))
    return open(Path(*home) / ".cache/drydock", most_bytes);
  // Safe in a shared folder too, since `open` refuses one that someone else has made.
  return open(fs::temp_directory_path() / std::format("drydock-{}", geteuid()), most_bytes);
}

std::optional<std::string> Cache::find(const std::string& key) const {
  const Path path = entries_ / key;
  auto entry = read_file(path, kMaxEntryBytes);
  if (!entry || entry->size() < kSha256Digits) return std::nullopt;
  const std::string sum = entry->substr(entry->size() - kSha256Digits);
  entry->resize(entry->size() - kSha256Digits);
  if (sum != checksum(key, *entry)) return std::nullopt;
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
  return std::move(*entry);
}

// No fsync: an entry that a power cut tears fails its checksum, and is built again.
Result<> Cache::store(const std::string& key, std::string_view bytes,
                      const WorkFolder& scratch) const {
  const Path draft = scratch.path() / key;
  const Path entry = entries_ / key;
  if (auto written = write_file(draft, std::string(bytes) + checksum(key, bytes)); !written)
    return written;
  if (std::error_code ignored; fs::is_directory(entry, ignored)) remove_quietly(entry);
  if (rename(draft.c_str(), entry.c_str()) != 0) return system_failure("write " + shown(entry));
  return {};
}

Result<WorkFolder> Cache::claim(const std::string& key, const Cancellation& cancellation) const {
  const Path folder = work_ / key;
  while (true) {
    if (auto made = make_private_folders(folder); !made) return std::unexpected(made.error());
    if (Descriptor lock = try_lock(folder)) {
      for (const Path& leftover : entries_of(folder)) remove_quietly(leftover);
      return WorkFolder(folder, std::move(lock));
    }
    if (errno != EWOULDBLOCK && errno != ENOENT && errno != EEXIST)
      return system_failure("lock " + shown(folder));
    if (auto waited = cancellation.wait_for({}, kLockInterval); !waited)
      return std::unexpected(waited.error());
  }
}

void Cache::tidy() const {
  for (const Path& folder : entries_of(work_))
    if (const Descriptor lock = try_lock(folder)) remove_quietly(folder);

  struct Entry {
    std::pair<time_t, long> used;
    std::uint64_t size;
    Path path;
  };
  std::vector<Entry> entries;
  for (const Path& path : entries_of(entries_))
    if (struct stat status{}; lstat(path.c_str(), &status) == 0)
      entries.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                         static_cast<std::uint64_t>(status.st_blocks) * S_BLKSIZE,
                         path});
  std::ranges::sort(entries, std::greater(), &Entry::used);
  std::uint64_t total = 0;
  for (const Entry& entry : entries)
    if (total += entry.size; total > most_bytes_ && &entry != &entries.front())
      remove_quietly(entry.path);
}

}  // namespace drydock
