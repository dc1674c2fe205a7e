// Tells addresses on other sites from the file names and code that look like them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace drydock::server {

// The first one in `whole`, which is folded. `own_host` may be empty.
std::optional<std::string> external_address_in(std::string_view whole, std::string_view own_host);

}  // namespace drydock::server
