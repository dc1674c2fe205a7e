// What a decision model is asked for one move of chess. See docs/rounds.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "drydock/referee/game.h"

namespace drydock::decision {

// Raise the number with any change to a request's words or their order: models answer differently.
inline constexpr std::string_view kRequestVersion = "drydock-request/1";
inline constexpr std::string_view kQuestion = "Which move is best? Play to win.";

// One legal move.
struct Option {
  // In UCI, and in SAN, which is the option's name.
  std::string move;
  std::string notation;
  std::string description;
};

// In the order of their UCI text. The game must be chess, and not over.
std::vector<Option> options_in(const referee::Game& game);

// The body of the HTTP request.
std::string request_for(const referee::Game& game, const std::vector<Option>& options,
                        std::string_view model);

// A JSON array of requests that have every phrase between them. Its hash identifies the wording.
std::string sample_requests();

}  // namespace drydock::decision
