#include "drydock/system/installation.h"

namespace drydock {
namespace {

const Path& prefix() {
  static const Path path =
      std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  return path;
}

}  // namespace

Path helper_program(std::string_view name) { return prefix() / "libexec/drydock" / name; }

Path bundled_engine(std::string_view name) {
  return (prefix() / "share/drydock/engines" / name).concat(".wasm");
}

}  // namespace drydock
