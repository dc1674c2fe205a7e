// The files that `play --record` writes. A file's extension names its format.
#pragma once

#include "drydock/referee/record.h"
#include "drydock/system/file.h"

namespace drydock::cli {

// In lower case.
std::string extension_of(const Path& path);
Result<> check_writable(const Path& path);

// Before the game, so that none is played for a record that cannot be kept.
Result<> check_record_file(const Path& path, referee::GameKind game);

Result<> write_record_file(const Path& path, const referee::Record& record);

}  // namespace drydock::cli
