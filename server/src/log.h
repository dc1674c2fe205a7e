// Events that a program may want to read. `log_to_standard_error` chooses their form.
#pragma once

#include <spdlog/common.h>

#include <string_view>

#include "json.h"

namespace drydock::server {

// Only the JSON form has the fields, so the message says the same in words.
void log_event(spdlog::level::level_enum level, std::string_view message, const Json& fields);

}  // namespace drydock::server
