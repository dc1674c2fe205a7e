#pragma once

#include "commands.h"
#include "drydock/server/forum.h"

namespace drydock::cli {

// The post that the options describe, with its body read from wherever they say.
Result<server::Draft> draft_of(const ForumArguments& given);

}  // namespace drydock::cli
