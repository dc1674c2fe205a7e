#pragma once

#include <span>

#include "commands.h"

namespace drydock::cli {

using Command = Result<> (*)(const Arguments&, const Console&);

struct Invocation {
  // Null when the answer was help or the version.
  Command command;
  Arguments arguments;
};

Result<Invocation> parse_command_line(std::span<char*> words);

}  // namespace drydock::cli
