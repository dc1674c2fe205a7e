// Compiled code on disk, private to its user and shared by that user's processes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "drydock/contract/limits.h"
#include "drydock/system/cancellation.h"
#include "drydock/system/file.h"

namespace drydock {

// An empty folder that only its holder uses, removed with all that is in it when let go.
class WorkFolder {
 public:
  WorkFolder(Path path, Descriptor lock) : path_(std::move(path)), lock_(std::move(lock)) {}
  WorkFolder(WorkFolder&&) = default;
  WorkFolder& operator=(WorkFolder&&) = delete;
  ~WorkFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
  Descriptor lock_;
};

class Cache {
 public:
  static constexpr std::uint64_t kDefaultBytes = 1024 * kMiB;

  static Result<Cache> open(const Path& folder, std::uint64_t most_bytes = kDefaultBytes);
  // At DRYDOCK_CACHE, or else in the XDG cache folder; DRYDOCK_CACHE_MIB bounds it.
  static Result<Cache> open_default();

  // Keys are made of hexadecimal digits. A damaged entry is as good as none.
  std::optional<std::string> find(const std::string& key) const;
  // The entry appears whole or not at all.
  Result<> store(const std::string& key, std::string_view bytes, const WorkFolder& scratch) const;

  // Waits while another process or thread has the folder for `key`.
  Result<WorkFolder> claim(const std::string& key, const Cancellation& cancellation) const;

  // Removes what killed processes left, and the entries least recently used beyond the bound.
  void tidy() const;

 private:
  Cache(const Path& folder, std::uint64_t most_bytes)
      : entries_(folder / "builds"), work_(folder / "work"), most_bytes_(most_bytes) {}

  Path entries_;
  Path work_;
  std::uint64_t most_bytes_;
};

}  // namespace drydock
