#pragma once

#include <cerrno>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "drydock/contract/error.h"

namespace drydock {

using Path = std::filesystem::path;

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

// The error for a system call that failed: "Cannot <action>: <the system's reason>".
std::unexpected<Error> system_failure(std::string_view action, int number = errno);

// Puts /dev/null on whichever of descriptors 0 to 2 is closed, before a file of ours can land
// there.
void fill_closed_streams();

// A path as messages show it.
std::string shown(const Path& path);

// Stops after `most` + 1 bytes, which is enough to tell that a file is over a limit.
Result<std::string> read_file(const Path& path, std::size_t most);

Result<> write_file(const Path& path, std::string_view bytes);

// Leaves the old file or the whole new one, whatever happens. Devices and pipes are written as
// they are.
Result<> replace_file(const Path& path, std::string_view bytes);

// The same for a plain file that only its owner may read. Returns when it is on the disk.
Result<> replace_file_durably(const Path& path, std::string_view bytes);

// Waits until a file, or the names in a folder, are on the disk.
Result<> sync_to_disk(const Path& path);

// Other processes add and remove entries meanwhile, and none of that is an error.
std::vector<Path> entries_of(const Path& folder);
void remove_quietly(const Path& path);
void remove_others(const Path& folder, const std::set<std::string>& kept_names);

}  // namespace drydock
