// Drydock's other files, found from the running program: bin/drydock has libexec/ and share/
// beside its folder.
#pragma once

#include <string_view>

#include "drydock/system/file.h"

namespace drydock {

Path helper_program(std::string_view name);
Path shared_data(std::string_view name);
// Where clang and its companions are.
Path toolchain_folder();
Path bundled_engine(std::string_view name);
Path bundled_site();

}  // namespace drydock
