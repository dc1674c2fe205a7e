#include "drydock/system/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <format>
#include <system_error>

#include "drydock/contract/text.h"
#include "drydock/system/cancellation.h"

namespace drydock {
namespace {

std::string hint_for(int number) {
  switch (number) {
    case ENOSPC:
    case EDQUOT: return "Free some space on that disk.";
    case ENOENT:
    case ENOTDIR: return "Check the path.";
    case EISDIR: return "Name a file, not a folder.";
    case EACCES:
    case EROFS: return "Check the permissions, or use another place.";
    default: return "Check the machine's free memory and limits (ulimit -a), and try again.";
  }
}

Result<> write_all(const Path& path, std::string_view bytes, std::string_view action,
                   mode_t mode = 0666) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode));
  if (!file) return system_failure(action);
  while (!bytes.empty()) {
    const ssize_t written = write(file.get(), bytes.data(), bytes.size());
    if (written < 0) return system_failure(action);
    bytes.remove_prefix(written);
  }
  return {};
}

Result<> write_and_rename(const Path& path, const auto& write_draft) {
  const Path draft = path.parent_path() / std::format(".drydock-{}.tmp", gettid());
  Result<> done = write_draft(draft);
  if (done && rename(draft.c_str(), path.c_str()) != 0)
    done = system_failure("write " + shown(path));
  if (!done) unlink(draft.c_str());
  return done;
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::unexpected<Error> system_failure(std::string_view action, int number) {
  if (number == EINTR && is_interrupted()) return interruption();
  return failure(number == ENOSPC || number == EDQUOT ? "disk_full" : "system_error",
                 std::format("Cannot {}: {}", action, std::generic_category().message(number)),
                 hint_for(number));
}

void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
}

std::string shown(const Path& path) { return in_quotes(path.native(), 400); }

Result<std::string> read_file(const Path& path, std::size_t most) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) return system_failure("read " + shown(path));

  std::string bytes;
  // A pipe has no size to go by.
  std::size_t room = std::max<std::size_t>(status.st_size + 1, 4096);
  for (ssize_t count = 1; count != 0 && bytes.size() <= most;) {
    const std::size_t had = bytes.size();
    if (had == room) room *= 2;
    bytes.resize_and_overwrite(std::min(room, most + 1), [&](char* data, std::size_t size) {
      count = read(file.get(), data + had, size - had);
      return had + std::max<ssize_t>(count, 0);
    });
    if (count < 0) return system_failure("read " + shown(path));
  }
  return bytes;
}

Result<> write_file(const Path& path, std::string_view bytes) {
  return write_all(path, bytes, "write " + shown(path));
}

Result<> replace_file(const Path& path, std::string_view bytes) {
  std::error_code ignored;
  const auto status = std::filesystem::symlink_status(path, ignored);
  if (exists(status) && !is_regular_file(status)) return write_file(path, bytes);

  return write_and_rename(
      path, [&](const Path& draft) { return write_all(draft, bytes, "write " + shown(path)); });
}

Result<> replace_file_durably(const Path& path, std::string_view bytes) {
  const auto write_draft = [&](const Path& draft) {
    return write_all(draft, bytes, "write " + shown(path), S_IRUSR | S_IWUSR).and_then([&] {
      return sync_to_disk(draft);
    });
  };
  return write_and_rename(path, write_draft).and_then([&] {
    return sync_to_disk(absolute(path).parent_path());
  });
}

Result<> sync_to_disk(const Path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || fsync(file.get()) != 0) return system_failure("write " + shown(path));
  return {};
}

std::vector<Path> entries_of(const Path& folder) {
  std::error_code error;
  std::vector<Path> entries;
  for (std::filesystem::directory_iterator at(folder, error); !error && at != end(at);
       at.increment(error))
    entries.push_back(*at);
  return entries;
}

void remove_quietly(const Path& path) {
  std::error_code ignored;
  remove_all(path, ignored);
}

void remove_others(const Path& folder, const std::set<std::string>& kept_names) {
  for (const Path& entry : entries_of(folder))
    if (!kept_names.contains(entry.filename())) remove_quietly(entry);
}

}  // namespace drydock
