// The calls on descriptors and paths. The order of checks and charges in each is part of the rules.

#include <array>
#include <format>
#include <utility>

#include "drydock/contract/prices.h"
#include "drydock/contract/text.h"
#include "drydock/runtime/wasi.h"

namespace drydock {
namespace {

constexpr std::uint64_t kReadRight = 1 << 1;
constexpr std::uint64_t kSeekRights = 1 << 2 | 1 << 5;
constexpr std::uint64_t kWriteRight = 1 << 6;
constexpr std::uint64_t kStatAndPollRights = 1 << 21 | 1 << 27;
constexpr std::uint64_t kAllRights = (1 << 29) - 1;

constexpr std::uint32_t kOpenFolder = 1 << 1;
constexpr std::uint32_t kOpenToChange = 1 << 0 | 1 << 2 | 1 << 3;
constexpr std::uint32_t kAppend = 1 << 0;

bool is_for_writing(std::uint32_t descriptor) {
  return descriptor == FileSystem::kOutput || descriptor == FileSystem::kErrors;
}

}  // namespace

std::expected<std::uint64_t, Errno> Wasi::load_buffers(U32 iovs, U32 count) {
  if (count > kMaxIovs) return std::unexpected(Errno::Invalid);
  charge(kIovPrice * count);
  U64 total = 0;
  buffers_.resize(count);
  for (U64 at = iovs; Buffer& buffer : buffers_) {
    buffer = load<Buffer>(std::exchange(at, at + sizeof(Buffer)));
    require_range(buffer.address, buffer.size);
    total += buffer.size;
  }
  return total;
}

std::uint32_t Wasi::scatter(std::string_view bytes) {
  U32 done = 0;
  for (const Buffer& buffer : buffers_) {
    const std::string_view part = bytes.substr(done, buffer.size);
    host_.write_memory(buffer.address, part);
    done += part.size();
  }
  return done;
}

std::uint32_t Wasi::read_file(const OpenFile& file, U64 offset) {
  const U32 done = scatter(file.bytes.substr(std::min<U64>(offset, file.bytes.size())));
  charge(done);
  return done;
}

Errno Wasi::fd_read(U32 descriptor, U32 iovs, U32 count, U32 result) {
  const auto room = load_buffers(iovs, count);
  if (!room) return room.error();
  if (files_.find(descriptor) == nullptr || is_for_writing(descriptor)) return Errno::BadDescriptor;
  require_range(result, sizeof(U32));

  U32 done = 0;
  if (descriptor == FileSystem::kInput) {
    if (*room != 0 && pending_input().empty()) block();
    done = scatter(pending_input());
    input_read_ += done;
  } else {
    const auto file = files_.find_seekable(descriptor);
    if (!file) return file.error();
    done = read_file(**file, (*file)->position);
    (*file)->position += done;
  }
  store(result, done);
  return Errno::Success;
}

Errno Wasi::fd_pread(U32 descriptor, U32 iovs, U32 count, U64 offset, U32 result) {
  const auto file =
      load_buffers(iovs, count).and_then([&](U64) { return files_.find_seekable(descriptor); });
  if (!file) return file.error();
  store(result, read_file(**file, offset));
  return Errno::Success;
}

Errno Wasi::fd_write(U32 descriptor, U32 iovs, U32 count, U32 result) {
  const auto size = load_buffers(iovs, count);
  if (!size) return size.error();
  const OpenFile* file = files_.find(descriptor);
  if (file != nullptr && file->type == FileType::File) return Errno::ReadOnly;
  if (file == nullptr || !is_for_writing(descriptor)) return Errno::BadDescriptor;
  charge(*size);
  require_range(result, sizeof(U32));
  if (descriptor == FileSystem::kOutput)
    print(*size);
  else
    keep_errors();
  store(result, static_cast<U32>(*size));
  return Errno::Success;
}

void Wasi::print(U64 size) {
  printed_ += size;
  if (turn_.output.size() + size > kMaxTurnOutputBytes)
    stop(TurnEnd::Crash, std::format("printed over {} in a turn", size_text(kMaxTurnOutputBytes)));
  if (printed_ > kMaxGameOutputBytes)
    stop(TurnEnd::Crash, std::format("printed over {} in a game", size_text(kMaxGameOutputBytes)));
  for (const Buffer& buffer : buffers_) append_from_memory(turn_.output, buffer);
}

void Wasi::keep_errors() {
  std::string& kept = turn_.errors;
  for (const auto [address, size] : buffers_) {
    const U32 tail = std::min<U32>(size, kKeptErrorBytes);
    append_from_memory(kept, {address + size - tail, tail});
    if (kept.size() > kKeptErrorBytes) kept.erase(0, kept.size() - kKeptErrorBytes);
  }
}

Errno Wasi::fd_close(U32 descriptor) {
  if (files_.find(descriptor) == nullptr) return Errno::BadDescriptor;
  files_.close(descriptor);
  return Errno::Success;
}

Errno Wasi::fd_tell(U32 descriptor, U32 result) { return fd_seek(descriptor, 0, 1, result); }

Errno Wasi::fd_seek(U32 descriptor, U64 offset, U32 whence, U32 result) {
  const auto file = files_.find_seekable(descriptor);
  if (!file) return file.error();
  const std::array<U64, 3> origins{0, (*file)->position, (*file)->bytes.size()};
  if (whence >= origins.size()) return Errno::Invalid;
  // A sum below 0 and one of 2^63 or more both end with the top bit set.
  const U64 position = origins[whence] + offset;
  if (position >> 63 != 0) return Errno::Invalid;
  store(result, (*file)->position = position);
  return Errno::Success;
}

Errno Wasi::fd_fdstat_get(U32 descriptor, U32 result) {
  const OpenFile* file = files_.find(descriptor);
  if (file == nullptr) return Errno::BadDescriptor;
  const bool is_folder = file->type == FileType::Folder;
  const U64 rights = kStatAndPollRights | (is_for_writing(descriptor) ? kWriteRight : kReadRight) |
                     (file->type == FileType::File ? kSeekRights : 0);
  store(result, std::array<U64, 3>{std::to_underlying(file->type), is_folder ? kAllRights : rights,
                                   is_folder ? kAllRights : 0});
  return Errno::Success;
}

void Wasi::store_status(const OpenFile& file, U32 address) {
  store(address, std::array<U64, 8>{0, file.inode, std::to_underlying(file.type), 1,
                                    file.bytes.size(), kEpoch, kEpoch, kEpoch});
}

Errno Wasi::fd_filestat_get(U32 descriptor, U32 result) {
  const OpenFile* file = files_.find(descriptor);
  if (file == nullptr) return Errno::BadDescriptor;
  store_status(*file, result);
  return Errno::Success;
}

Errno Wasi::fd_prestat_get(U32 descriptor, U32 result) {
  if (descriptor != FileSystem::kRoot || !files_.find(descriptor)) return Errno::BadDescriptor;
  store(result, std::array<U32, 2>{0, 1});
  return Errno::Success;
}

Errno Wasi::fd_prestat_dir_name(U32 descriptor, U32 address, U32 size) {
  if (descriptor != FileSystem::kRoot || !files_.find(descriptor)) return Errno::BadDescriptor;
  if (size == 0) return Errno::Invalid;
  require_range(address, size);
  store(address, '/');
  return Errno::Success;
}

std::string Wasi::load_path(U32 address, U32 size) {
  require_range(address, size);
  charge(kPathPrice + kPathBytePrice * size);
  std::string path;
  append_from_memory(path, {address, size});
  if (is_tracing_) turn_.calls.back().path = ShortPath(path);
  return path;
}

std::expected<OpenFile, Errno> Wasi::resolve(U32 folder, std::string_view path) {
  auto file = files_.resolve(folder, path);
  if (!file && file.error() == Errno::NotFound) turn_.notes.missing_file = ShortPath(path);
  return file;
}

Errno Wasi::path_filestat_get(U32 folder, U32 /*flags*/, U32 path, U32 size, U32 result) {
  const auto file = resolve(folder, load_path(path, size));
  if (!file) return file.error();
  store_status(*file, result);
  return Errno::Success;
}

Errno Wasi::path_open(U32 folder, U32 /*lookup*/, U32 path, U32 size, U32 open_flags, U64 rights,
                      U64 /*inherited*/, U32 descriptor_flags, U32 result) {
  const std::string text = load_path(path, size);
  if (files_.find(folder) == nullptr) return Errno::BadDescriptor;
  if (open_flags & kOpenToChange || rights & kWriteRight || descriptor_flags & kAppend)
    return Errno::ReadOnly;
  const auto file = resolve(folder, text);
  if (!file) return file.error();
  if (open_flags & kOpenFolder && file->type != FileType::Folder) return Errno::NotFolder;
  const auto descriptor = files_.open(*file);
  if (!descriptor) return descriptor.error();
  store(result, *descriptor);
  return Errno::Success;
}

}  // namespace drydock
