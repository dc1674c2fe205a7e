// drydock run: one engine, with each line of standard input as a turn.

#include <unistd.h>

#include <algorithm>
#include <array>
#include <format>
#include <ranges>
#include <utility>

#include "drydock/contract/text.h"
#include "drydock/referee/text.h"
#include "drydock/runtime/engine_process.h"
#include "engines.h"
#include "line_reader.h"
#include "progress.h"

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

std::string_view name_of(TurnEnd end) {
  constexpr std::array<std::string_view, 4> kNames{"waiting", "timeout", "crash", "exit"};
  return kNames[std::to_underlying(end)];
}

Json to_json(std::string_view input, const Turn& turn) {
  const auto count = [&](std::uint64_t value) {
    return turn.end == TurnEnd::Waiting ? Json(value) : Json();
  };
  return {{"input", input},
          {"output", referee::latin1_to_utf8(turn.output)},
          {"instructions", count(turn.instructions)},
          {"charged", count(turn.charged)},
          {"memoryBytes", turn.memory_bytes},
          {"stderr", referee::latin1_to_utf8(turn.errors)}};
}

void show(const Console& console, std::string_view input, const Turn& turn, Milliseconds limit) {
  if (!input.empty() && !is_terminal(STDIN_FILENO))
    for (const auto line : input | std::views::split('\n'))
      console.text(console.styled(Style::Bold, "> " + harmless(std::string_view(line))));
  console.text(harmless(turn.output));
  if (!turn.errors.empty()) console.text(console.styled(Style::Yellow, harmless(turn.errors)));

  if (turn.end == TurnEnd::Waiting)
    console.line(console.styled(
        Style::Faint,
        std::format("  [{} instructions, {:.3f} of {} ms, {}]", with_commas(turn.instructions),
                    static_cast<double>(turn.charged) / kInstructionsPerMillisecond, limit.count(),
                    size_text(turn.memory_bytes))));
  else if (turn.end == TurnEnd::Timeout)
    console.line(console.styled(
        Style::Red, std::format("The engine used more than its {} ms.", limit.count())));
  else
    console.line(console.styled(Style::Red, std::format("The engine {}.", turn.cause)));
}

}  // namespace

Result<> run(const Arguments& arguments, const Console& console) {
  const auto engine = read_engine(arguments.engine, arguments.game);
  if (!engine) return std::unexpected(engine.error());
  const auto build = open_compiler().and_then([&](const Compiler& compiler) {
    return build_to_run(compiler, *engine, arguments.game, Progress().options_for(engine->name));
  });
  if (!build) return std::unexpected(build.error());

  EngineProcess process(build->object, engine->files,
                        {random_state(arguments.seed.value_or(0), !arguments.moves_second)});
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
      turns.push_back(to_json(*input, turn));
    else
      show(console, *input, turn, limit);
    if (turn.end != TurnEnd::Waiting) break;
    input = next_turn(reader);
    if (!input) return std::unexpected(input.error());
  } while (!input->empty());

  Json report{{"turns", std::move(turns)}, {"end", name_of(turn.end)}};
  if (!turn.cause.empty()) report["cause"] = turn.cause;
  console.json(report);
  return {};
}

}  // namespace drydock::cli
