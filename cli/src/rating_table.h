#pragma once

#include <string>
#include <vector>

#include "console.h"
#include "drydock/referee/ratings.h"

namespace drydock::cli {

// Solves the ratings, prints them from the highest, and returns the same rows as JSON.
Json show_ratings(const Console& console, const std::vector<std::string>& names,
                  const referee::Results& results);

}  // namespace drydock::cli
