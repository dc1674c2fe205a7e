#include "drydock/system/installation.h"

#include <dlfcn.h>
#include <link.h>

namespace drydock {
namespace {

constexpr const char* kHelpers = "libexec/drydock";

// The file that holds this code: a program of ours, or libdrydock inside someone else's.
Path own_file() {
  Dl_info ignored{};
  void* map = nullptr;
  const bool is_library = dladdr1(kHelpers, &ignored, &map, RTLD_DL_LINKMAP) != 0 &&
                          *static_cast<link_map*>(map)->l_name != '\0';
  return is_library ? std::filesystem::canonical(static_cast<link_map*>(map)->l_name)
                    : std::filesystem::read_symlink("/proc/self/exe");
}

const Path& prefix() {
  static const Path path = [] {
    const Path folder = own_file().parent_path();
    return folder.native().ends_with(kHelpers) ? folder.parent_path().parent_path()
                                               : folder.parent_path();
  }();
  return path;
}

}  // namespace

Path helper_program(std::string_view name) { return prefix() / kHelpers / name; }

Path shared_data(std::string_view name) { return prefix() / "share/drydock" / name; }

// In a build folder it is a link, and a starter's Makefile should outlast `make clean`.
Path toolchain_folder() {
  static const Path path = [] {
    const Path folder = helper_program("toolchain");
    std::error_code error;
    const Path target = read_symlink(folder, error);
    return error ? folder : folder.parent_path() / target;
  }();
  return path;
}

Path bundled_engine(std::string_view name) {
  return (shared_data("engines") / name).concat(".wasm");
}

Path bundled_site() { return prefix() / "share/drydock/web"; }

}  // namespace drydock
