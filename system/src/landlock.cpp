#include "drydock/system/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

namespace drydock {
namespace {

// The toolchain's kernel headers stop at Landlock's first version.
struct Handled {
  std::uint64_t files;
  std::uint64_t network;
  std::uint64_t scopes;
};
constexpr std::uint64_t kTruncate = 1 << 14;

Handled all_of_version(long version) {
  int file_rights = 13;
  for (const long adds_one : {2, 3, 5}) file_rights += version >= adds_one ? 1 : 0;
  return {(1U << file_rights) - 1, version >= 4 ? 3U : 0, version >= 6 ? 3U : 0};
}

bool allow(const Descriptor& ruleset, const Path& path, std::uint64_t rights) {
  const Descriptor place(open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!place) return errno == ENOENT;
  if (!is_directory(path)) rights &= ~LANDLOCK_ACCESS_FS_READ_DIR;
  const landlock_path_beneath_attr rule{rights, place.get()};
  return syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

}  // namespace

long landlock_version() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

Result<Descriptor> landlock_ruleset(std::span<const Path> readable, const Path& writable) {
  const long version = landlock_version();
  if (version < 1) return Descriptor();

  constexpr std::uint64_t kRead = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
  constexpr std::uint64_t kWrite = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
                                   LANDLOCK_ACCESS_FS_REMOVE_FILE | kTruncate;
  const Handled handled = all_of_version(version);
  Descriptor ruleset(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  bool is_whole = ruleset && allow(ruleset, writable, (kRead | kWrite) & handled.files);
  for (const Path& path : readable)
    is_whole = is_whole && allow(ruleset, path, kRead | LANDLOCK_ACCESS_FS_EXECUTE);
  if (!is_whole) return system_failure("set up Landlock");
  return ruleset;
}

}  // namespace drydock
