#pragma once

#include <string>
#include <string_view>

#include "drydock/system/file.h"

namespace drydock {

// The one key in a file, which is safe to put in a header. An error has `code`, and names the file
// by `setting`: the path may be the key itself, put there by mistake.
Result<std::string> read_secret(const Path& path, std::string_view setting,
                                const std::string& code);

}  // namespace drydock
