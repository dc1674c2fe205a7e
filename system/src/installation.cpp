#include "drydock/system/installation.h"

namespace drydock {
namespace {

constexpr const char* kHelpers = "libexec/drydock";

const Path& prefix() {
  static const Path path = [] {
    const Path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    return folder.native().ends_with(kHelpers) ? folder.parent_path().parent_path()
                                               : folder.parent_path();
  }();
  return path;
}

}  // namespace

Path helper_program(std::string_view name) { return prefix() / kHelpers / name; }

Path shared_data(std::string_view name) { return prefix() / "share/drydock" / name; }

Path toolchain_folder() { return DRYDOCK_TOOLCHAIN; }

Path bundled_engine(std::string_view name) {
  return (shared_data("engines") / name).concat(".wasm");
}

Path bundled_site() { return prefix() / "share/drydock/web"; }

}  // namespace drydock
