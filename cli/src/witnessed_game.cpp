#include "witnessed_game.h"

#include <format>

#include "inspection.h"
#include "turn_view.h"

namespace drydock::cli {

using referee::Side;

WitnessedGame play_witnessed(const referee::GameSettings& settings,
                             const referee::BySide<Contestant>& sides, bool traces_wasi,
                             const referee::MoveObserver& observer) {
  const auto process_for = [&](Side side) {
    return EngineProcess(sides[side].build.object, sides[side].engine.files,
                         {.random_state = random_state(settings.seed, side == Side::First),
                          .traces_wasi = traces_wasi});
  };
  referee::BySide<EngineProcess> processes{process_for(Side::First), process_for(Side::Second)};
  diagnosis::Witness first(processes.first);
  diagnosis::Witness second(processes.second);
  return {play_game(settings, first, second, observer), {first.turns(), second.turns()}};
}

Result<> explain(const Compiler& compiler, const WitnessedGame& game,
                 const referee::BySide<Contestant>& sides, std::optional<Side> own,
                 const Console& console, Json& report) {
  const referee::Record& record = game.record;
  const auto subject = [&](Side side) {
    return subject_of(compiler, sides[side].engine, sides[side].build,
                      random_state(record.settings.seed, side == Side::First));
  };
  const auto diagnoses =
      diagnosis::diagnose_game(record, own, subject, {game.turns.first, game.turns.second});
  if (!diagnoses) return std::unexpected(diagnoses.error());
  for (const diagnosis::Diagnosis& found : *diagnoses) {
    if (found.findings.empty()) continue;
    console.line(
        console.styled(Style::Bold, std::format("\nAbout {} ({})", sides[found.side].engine.name,
                                                title_of(found.side, record.settings.game))));
    show_diagnosis(console, found);
    report["diagnosis"].push_back(to_json(found));
  }
  return {};
}

}  // namespace drydock::cli
