// One game on this thread, with every turn kept, and what can be told from those turns.
#pragma once

#include "drydock/diagnosis/witness.h"
#include "engines.h"

namespace drydock::cli {

struct Contestant {
  NamedEngine engine;
  Build build;
};

struct WitnessedGame {
  referee::Record record;
  referee::BySide<std::vector<diagnosis::SeenTurn>> turns;
};

WitnessedGame play_witnessed(const referee::GameSettings& settings,
                             const referee::BySide<Contestant>& sides, bool traces_wasi = false,
                             const referee::MoveObserver& observer = {});

// Shows, and adds to `report`, any findings about `own` and about a side at fault.
Result<> explain(const Compiler& compiler, const WitnessedGame& game,
                 const referee::BySide<Contestant>& sides, std::optional<referee::Side> own,
                 const Console& console, Json& report);

}  // namespace drydock::cli
