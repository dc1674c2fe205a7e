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
#include "progress.h"

namespace drydock::cli {
namespace {

// Lines are read as they are needed, so a person can talk to the engine.
class TurnReader {
 public:
  // Empty at the end of the input.
  Result<std::string> next_turn() {
    return next_line().and_then([this](std::string line) -> Result<std::string> {
      if (!line.starts_with("position")) return line;
      return next_line().transform(
          [&](const std::string& go) { return go.empty() ? line : line + '\n' + go; });
    });
  }

 private:
  Result<std::string> next_line() {
    while (true) {
      const std::size_t end = buffer_.find('\n', start_);
      if (end == std::string::npos && !is_at_end_) {
        if (auto filled = fill(); !filled) return std::unexpected(filled.error());
        continue;
      }
      if (start_ >= buffer_.size()) return "";
      std::string_view line = std::string_view(buffer_).substr(start_, end - start_);
      start_ += line.size() + 1;
      if (std::exchange(is_first_, false) && line.starts_with("\xef\xbb\xbf"))
        line.remove_prefix(3);
      if (line.ends_with('\r')) line.remove_suffix(1);
      if (!line.empty()) return std::string(line);
    }
  }

  Result<> fill() {
    buffer_.erase(0, std::exchange(start_, 0));
    if (buffer_.size() > kMaxInputBytes) return input_too_long();
    pollfd input{STDIN_FILENO, POLLIN, 0};
    const auto is_ready = Cancellation().wait_for({&input, 1}, std::chrono::minutes(1));
    if (!is_ready) return std::unexpected(is_ready.error());
    if (!*is_ready) return {};

    std::array<char, 64 * kKiB> chunk;
    const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count < 0) return system_failure("read standard input");
    buffer_.append(chunk.data(), count);
    is_at_end_ = count == 0;
    if (is_first_ && (buffer_.starts_with("\xff\xfe") || buffer_.starts_with("\xfe\xff")))
      return failure("bad_input", "Standard input is UTF-16", "Save the file as UTF-8.");
    return {};
  }

  std::string buffer_;
  std::size_t start_ = 0;
  bool is_first_ = true;
  bool is_at_end_ = false;
};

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
  TurnReader reader;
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
    input = reader.next_turn();
    if (!input) return std::unexpected(input.error());
  } while (!input->empty());

  Json report{{"turns", std::move(turns)}, {"end", name_of(turn.end)}};
  if (!turn.cause.empty()) report["cause"] = turn.cause;
  console.json(report);
  return {};
}

}  // namespace drydock::cli
