// The players of a match that are decision models.
#pragma once

#include <map>
#include <string>

#include "commands.h"
#include "drydock/worker/job.h"

namespace drydock::cli {

inline constexpr std::string_view kModelPrefix = "decision:";

struct ModelSeat {
  std::string name;
  // Its hash stands for the model's address and name, and for the request's version.
  worker::BuiltEngine player;
};

// By their numbers among the players, from 1.
using ModelSeats = std::map<std::size_t, ModelSeat>;
Result<ModelSeats> seat_models(const Arguments& arguments);

}  // namespace drydock::cli
