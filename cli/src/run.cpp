// drydock run: one engine, with each line of standard input as a turn.

#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "drydock/runtime/engine_process.h"
#include "engines.h"
#include "line_reader.h"
#include "progress.h"
#include "turn_view.h"

namespace drydock::cli {
namespace {

// Empty at the end of the input.
Result<std::string> next_turn(LineReader& reader) {
  return reader.next_line().and_then([&](std::string line) -> Result<std::string> {
    if (!line.starts_with("position")) return line;
    return reader.next_line().transform(
        [&](const std::string& go) { return go.empty() ? line : line + '\n' + go; });
  });
}

Milliseconds limit_for(std::string_view input, Milliseconds movetime) {
  constexpr std::array<std::string_view, 4> kSetup{"", "uci", "usi", "isready"};
  return std::ranges::contains(kSetup, input) ? kSetupTime : movetime;
}

}  // namespace

Result<> run(const Arguments& arguments, const Console& console) {
  const auto engine = read_engine(arguments.engine, arguments.game);
  if (!engine) return std::unexpected(engine.error());
  const auto build = open_compiler().and_then([&](const Compiler& compiler) {
    return build_to_run(compiler, *engine, arguments.game, Progress().options_for(engine->name));
  });
  if (!build) return std::unexpected(build.error());

  EngineProcess process(
      build->object, engine->files,
      {.random_state = random_state(arguments.seed.value_or(0), !arguments.moves_second),
       .traces_wasi = arguments.traces_wasi});
  LineReader reader;
  Json turns = Json::array();
  Turn turn;
  Result<std::string> input = "";
  do {
    const Milliseconds limit = limit_for(*input, arguments.movetime);
    auto taken = process.take_turn(*input, limit);
    if (!taken) return std::unexpected(taken.error());
    turn = std::move(*taken);
    if (console.wants_json())
      turns.push_back(to_json(diagnosis::SeenTurn{*input, limit, turn}));
    else
      show_turn(console, {*input, limit, turn}, !is_terminal(STDIN_FILENO));
    if (turn.end != TurnEnd::Waiting) break;
    input = next_turn(reader);
    if (!input) return std::unexpected(input.error());
  } while (!input->empty());

  Json report{{"turns", std::move(turns)}, {"end", diagnosis::name_of(turn.end)}};
  if (!turn.cause.empty()) report["cause"] = turn.cause;
  console.json(report);
  return {};
}

}  // namespace drydock::cli
