#pragma once

#include <nlohmann/json_fwd.hpp>

namespace drydock::server {

using Json = nlohmann::ordered_json;

}  // namespace drydock::server
