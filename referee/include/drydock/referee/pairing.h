// Which game would narrow the ratings' margins most.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "drydock/referee/ratings.h"

namespace drydock::referee {

using Pair = std::pair<PlayerIndex, PlayerIndex>;

struct Candidate {
  PlayerIndex player = 0;
  // A fixture's own margin does not matter, and two fixtures never meet.
  bool is_fixture = false;
  // The gain of its games is divided by this, in choosing among those that are worth playing.
  double penalty = 1;
};

struct PairingRules {
  // Margins under this are narrow enough.
  double target_error95 = 70;
  std::function<bool(Pair)> may_meet = [](Pair) { return true; };
};

struct Choice {
  Pair pair;
  // What it would take off the margins in all, less any penalty.
  double worth = 0;
};

// Empty when no game would narrow the margins much. `pending` games count as if they were played. A
// player outside the anchor's group meets only those inside it.
std::optional<Choice> choose_pair(const Ratings& ratings, std::span<const Candidate> candidates,
                                  std::span<const Pair> pending, const PairingRules& rules);

}  // namespace drydock::referee
