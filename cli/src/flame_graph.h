// The files that `--flame` writes: a page for .html, and otherwise folded stacks.
#pragma once

#include "profile_report.h"

namespace drydock::cli {

// Before the engine runs.
Result<> check_flame_files(std::span<const std::string> paths);

Result<> write_flame_files(std::span<const std::string> paths, const ProfileReport& report);

}  // namespace drydock::cli
