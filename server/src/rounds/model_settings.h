// The config's list of decision models.
#pragma once

#include <string>
#include <vector>

#include "drydock/server/config.h"
#include "json.h"

namespace drydock::server {

// Gives what the list should have been, or nothing when it is taken.
std::string take_models(const Json& list, std::vector<RoundModel>& models);
void to_json(Json& json, const RoundModel& model);

}  // namespace drydock::server
