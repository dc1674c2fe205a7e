#include "drydock/runtime/file_system.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace drydock {
namespace {

// Each segment of the result ends with '/'. Empty when the path climbs above where it starts.
std::optional<std::string> normalise(std::string_view path) {
  std::string normal;
  for (const auto range : path | std::views::split('/')) {
    const std::string_view segment(range);
    if (segment == "..") {
      if (normal.empty()) return std::nullopt;
      normal.pop_back();
      normal.resize(normal.rfind('/') + 1);
    } else if (!segment.empty() && segment != ".") {
      normal.append(segment).push_back('/');
    }
  }
  return normal;
}

}  // namespace

FileSystem::FileSystem(std::vector<DataFile> files) : files_(std::move(files)) {
  std::ranges::sort(files_, {}, &DataFile::path);
  for (const std::uint32_t stream : {kInput, kOutput, kErrors}) open_[stream] = {FileType::Stream};
  open_[kRoot] = {FileType::Folder};
}

std::uint64_t FileSystem::total_bytes() const {
  std::uint64_t total = 0;
  for (const DataFile& file : files_) total += file.bytes.size();
  return total;
}

OpenFile* FileSystem::find(std::uint32_t descriptor) {
  return descriptor < open_.size() && open_[descriptor] ? &*open_[descriptor] : nullptr;
}

std::expected<OpenFile*, Errno> FileSystem::find_seekable(std::uint32_t descriptor) {
  OpenFile* file = find(descriptor);
  if (file == nullptr) return std::unexpected(Errno::BadDescriptor);
  if (file->type == FileType::Folder) return std::unexpected(Errno::IsFolder);
  if (file->type == FileType::Stream) return std::unexpected(Errno::NotSeekable);
  return file;
}

std::expected<OpenFile, Errno> FileSystem::resolve(std::uint32_t folder, std::string_view path) {
  const OpenFile* from = find(folder);
  if (from == nullptr) return std::unexpected(Errno::BadDescriptor);
  if (from->type != FileType::Folder) return std::unexpected(Errno::NotFolder);
  if (path.empty()) return std::unexpected(Errno::NotFound);
  std::optional<std::string> whole = normalise(path);
  if (!whole) return std::unexpected(Errno::NotCapable);
  whole->insert(0, from->folder);
  if (whole->empty()) return OpenFile{FileType::Folder};

  for (std::size_t i = 0; i < files_.size(); ++i) {
    const std::string_view name = files_[i].path;
    if (name.starts_with(*whole)) return OpenFile{FileType::Folder, name.substr(0, whole->size())};
    if (name != std::string_view(*whole).substr(0, whole->size() - 1)) continue;
    if (path.ends_with('/')) return std::unexpected(Errno::NotFolder);
    return OpenFile{.type = FileType::File, .bytes = files_[i].bytes, .inode = i + 1};
  }
  return std::unexpected(Errno::NotFound);
}

std::expected<std::uint32_t, Errno> FileSystem::open(const OpenFile& file) {
  for (std::uint32_t descriptor = kRoot + 1; descriptor < open_.size(); ++descriptor) {
    if (open_[descriptor]) continue;
    open_[descriptor] = file;
    return descriptor;
  }
  return std::unexpected(Errno::TooManyOpen);
}

}  // namespace drydock
