// drydock play: one game between two engines.

#include <format>
#include <future>
#include <random>

#include "drydock/aotc/background.h"
#include "drydock/referee/play.h"
#include "drydock/runtime/engine_process.h"
#include "engines.h"
#include "game_view.h"
#include "progress.h"
#include "record_files.h"
#include "turn_view.h"
#include "witnessed_game.h"

namespace drydock::cli {
namespace {

using referee::BySide;
using referee::GameKind;
using referee::Side;

Result<Contestant> prepare(const Compiler& compiler, const EngineArguments& arguments,
                           std::optional<GameKind> game, Progress& progress,
                           const Cancellation& both) {
  auto contestant = read_engine(arguments, game).and_then([&](NamedEngine engine) {
    BuildOptions options = progress.options_for(engine.name);
    options.cancellation = both;
    return build_to_run(compiler, engine, game, options).transform([&](Build build) {
      return Contestant{std::move(engine), std::move(build)};
    });
  });
  if (!contestant) both.cancel();
  return contestant;
}

struct Pairing {
  GameKind game;
  BySide<Contestant> sides;
};

// The leader's handshake names the game when nothing else does, so `starter` leads only itself.
Result<Pairing> pair_up(const Compiler& compiler, const Arguments& arguments) {
  const bool engine_leads = is_starter(arguments.opponent) || !is_starter(arguments.engine);
  const EngineArguments& leader = engine_leads ? arguments.engine : arguments.opponent;
  const EngineArguments& follower = engine_leads ? arguments.opponent : arguments.engine;
  Progress progress;
  const Cancellation both = Cancellation::on_demand();
  const auto prepare_for = [&](const EngineArguments& side, std::optional<GameKind> game) {
    return prepare(compiler, side, game, progress, both);
  };

  std::future<Result<Contestant>> early;
  if (arguments.game || !is_starter(follower))
    early = std::async(std::launch::async, prepare_for, follower, arguments.game);
  auto first = prepare_for(leader, arguments.game);
  const auto game = first.and_then([&](const Contestant& contestant) {
    return game_of(arguments.game, [&] {
      return std::make_unique<EngineProcess>(contestant.build.object, contestant.engine.files,
                                             ProcessOptions());
    });
  });
  // The side that failed cancelled the other, so that is not the error to show.
  if (!game && (!early.valid() || game.error().code != "interrupted"))
    return std::unexpected(game.error());
  auto second = early.valid() ? early.get() : prepare_for(follower, *game);
  if (!second || !game) return std::unexpected(second ? game.error() : second.error());

  if (engine_leads == arguments.moves_second) std::swap(first, second);
  return Pairing{*game, {std::move(*first), std::move(*second)}};
}

Json show_transcript(const Console& console, const NamedEngine& engine,
                     std::span<const diagnosis::SeenTurn> seen_turns) {
  console.line(console.styled(Style::Bold, "\nThe turns of " + engine.name));
  Json turns = Json::array();
  for (const diagnosis::SeenTurn& seen : seen_turns) {
    show_turn(console, seen);
    turns.push_back(to_json(seen));
  }
  return turns;
}

// Saves even a void game, which is then the error.
Result<> save(const referee::Record& record, std::span<const std::string> paths) {
  for (const std::string& path : paths)
    if (auto written = write_record_file(path, record); !written) return written;
  if (!record.failure) return {};
  std::string message = record.explanation;
  message.pop_back();
  return failure(record.failure->error.code, message, record.failure->error.hint);
}

// Short enough to type again.
std::uint64_t draw_seed() { return std::random_device()(); }

}  // namespace

Result<> play(const Arguments& arguments, const Console& console) {
  const auto compiler = open_compiler();
  if (!compiler) return std::unexpected(compiler.error());
  const auto pairing = pair_up(*compiler, arguments);
  if (!pairing) return std::unexpected(pairing.error());
  const auto& [game, sides] = *pairing;
  for (const std::string& path : arguments.records)
    if (auto checked = check_record_file(path, game); !checked) return checked;

  referee::GameSettings settings{
      game, arguments.seed ? *arguments.seed : draw_seed(), arguments.movetime, {}};
  for (const Side side : referee::kSides)
    settings.players[side] = {sides[side].engine.name, sides[side].engine.sha256};

  std::vector<const Engine*> untrained;
  for (const Side side : referee::kSides)
    if (sides[side].build.tier != Tier::Best) untrained.push_back(&sides[side].engine);
  const BackgroundBuilds for_next_time(*compiler, untrained, game);

  GameView view(console, settings);
  referee::MoveObserver observer;
  if (!console.wants_json()) observer = std::bind_front(&GameView::show_move, &view);
  const WitnessedGame played = play_witnessed(settings, sides, arguments.traces_wasi, observer);
  const referee::Record& record = played.record;
  if (is_interrupted()) return interruption();
  if (!record.failure) view.show_end(record);
  if (auto saved = save(record, arguments.records); !saved) return saved;

  Json report = to_json(record);
  const Side own = arguments.moves_second ? Side::Second : Side::First;
  if (arguments.shows_transcript || arguments.traces_wasi)
    report["transcript"] = show_transcript(console, sides[own].engine, played.turns[own]);
  return explain(*compiler, played, sides, own, console, report).transform([&] {
    console.json(report);
  });
}

}  // namespace drydock::cli
