// An engine's descriptors, and the read-only tree of its data files.
#pragma once

#include <array>
#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/contract/data_file.h"
#include "drydock/contract/limits.h"

namespace drydock {

// The values here are preview1's.
enum class Errno : std::uint16_t {
  Success = 0,
  BadDescriptor = 8,
  Invalid = 28,
  IsFolder = 31,
  TooManyOpen = 33,
  NotFound = 44,
  NotImplemented = 52,
  NotFolder = 54,
  ReadOnly = 69,
  NotSeekable = 70,
  NotCapable = 76,
};

enum class FileType : std::uint8_t { Stream = 2, Folder = 3, File = 4 };

struct OpenFile {
  FileType type;
  // A folder's path, with its final '/'; empty for the root.
  std::string_view folder = {};
  std::string_view bytes = {};
  std::uint64_t inode = 0;
  std::uint64_t position = 0;
};

class FileSystem {
 public:
  static constexpr std::uint32_t kInput = 0;
  static constexpr std::uint32_t kOutput = 1;
  static constexpr std::uint32_t kErrors = 2;
  static constexpr std::uint32_t kRoot = 3;

  explicit FileSystem(std::vector<DataFile> files);

  std::uint64_t total_bytes() const;
  // Null when `descriptor` is not open.
  OpenFile* find(std::uint32_t descriptor);
  std::expected<OpenFile*, Errno> find_seekable(std::uint32_t descriptor);
  std::expected<OpenFile, Errno> resolve(std::uint32_t folder, std::string_view path);
  std::expected<std::uint32_t, Errno> open(const OpenFile& file);
  void close(std::uint32_t descriptor) { open_[descriptor].reset(); }

 private:
  std::vector<DataFile> files_;
  std::array<std::optional<OpenFile>, kRoot + 1 + kMaxOpenFiles> open_;
};

}  // namespace drydock
