// From a GUI's clocks to a virtual move time.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/contract/time.h"
#include "drydock/referee/terms.h"

namespace drydock::cli {

using Words = std::vector<std::string_view>;
using VirtualTime = std::chrono::duration<double, std::milli>;

// The real time to spend on a move, if `go` has a clock or a time.
std::optional<Milliseconds> real_time_for(const Words& go, referee::GameKind game,
                                          std::string_view position);

// The depth, nodes, mate and searchmoves of `go`, each after a space.
std::string limits_besides_time(const Words& go);

// How fast an engine's virtual time passes on this machine.
class Pace {
 public:
  void note(VirtualTime used, std::chrono::duration<double, std::milli> real);
  Milliseconds virtual_time_in(Milliseconds real) const;

 private:
  // Until it has been measured, slower than any real engine on its quick build.
  double virtual_per_real_ = 0.1;
};

}  // namespace drydock::cli
