// drydock engine: a module as an ordinary UCI or USI engine, for a GUI.
//
// A module reads nothing while it searches, and knows only virtual time. So the GUI's commands are
// put into the arena's terms here. docs/commands.md says what each does.

#include <unistd.h>

#include <algorithm>
#include <format>
#include <ranges>
#include <thread>

#include "drydock/referee/protocol.h"
#include "drydock/referee/text.h"
#include "drydock/runtime/engine_process.h"
#include "engines.h"
#include "line_reader.h"
#include "time_budget.h"

namespace drydock::cli {
namespace {

using namespace std::chrono_literals;
using referee::GameKind;

// Also how long `stop` can take, at about twice this.
constexpr Milliseconds kLongestStepOfAnalysis = 500ms;

// A script that ends in `quit` still gets the answers of its short searches.
constexpr Milliseconds kTimeToFinish = 1s;

class Bridge {
 public:
  Bridge(const worker::BuiltEngine& built, const Arguments& arguments, const Console& console)
      : built_(built),
        arguments_(arguments),
        console_(console),
        seed_(arguments.seed.value_or(0)) {}

  Result<> run() {
    while (!has_quit_) {
      // Analysis deepens while the GUI has nothing to say.
      if (next_step_ && !input_.has_news()) {
        if (auto analysed = analyse(); !analysed) return analysed;
        continue;
      }
      const auto line = input_.next_line();
      if (!line) return std::unexpected(line.error());
      const Words words = referee::words_of(*line);
      if (line->empty() || (!words.empty() && words.front() == "quit")) return {};
      if (auto obeyed = words.empty() ? Result<>() : obey(*line, words); !obeyed) return obeyed;
    }
    return {};
  }

 private:
  Result<> obey(const std::string& line, const Words& words) {
    const std::string_view command = words.front();
    if (command == "uci" || command == "usi")
      game_ = command == "uci" ? GameKind::Chess : GameKind::Shogi;
    if (command == "go") return go(line, words);
    if (command == "position") {
      position_ = line;
    } else if (command == "stop" || command == "ponderhit") {
      return end_analysis();
    } else if (command == "ucinewgame" || command == "usinewgame") {
      if (std::exchange(has_searched_, false)) {
        process_.reset();
        ++seed_;
      }
    } else if (command == "uci" || command == "usi" || command == "isready" ||
               command == "setoption") {
      return set_up(line);
    }
    return {};
  }

  // Every new process is told the same again.
  Result<> set_up(const std::string& line) {
    return ask(line, kSetupTime).and_then([&](const Turn& turn) -> Result<> {
      console_.text(harmless(turn.output));
      if (turn.end != TurnEnd::Waiting)
        return failure("no_handshake",
                       std::format("The engine {} after {}", fault_of(turn), in_quotes(line)),
                       "Try it with `drydock run`.");
      if (line != "isready" || !std::ranges::contains(setup_, line)) setup_.push_back(line);
      return {};
    });
  }

  Result<Turn> ask(const std::string& input, Milliseconds limit) {
    if (!process_) {
      process_.emplace(
          built_.build.object, built_.engine.files,
          ProcessOptions{.random_state = random_state(seed_, true), .cancellation = quitting_});
      for (const std::string& line : setup_)
        if (auto turn = process_->take_turn(line, kSetupTime);
            !turn || turn->end != TurnEnd::Waiting) {
          process_.reset();
          return turn;
        }
    }
    auto turn = process_->take_turn(input, limit);
    if (!turn || turn->end != TurnEnd::Waiting) process_.reset();
    return turn;
  }

  static std::string fault_of(const Turn& turn) {
    if (turn.end == TurnEnd::Waiting) return "gave no move";
    return turn.end == TurnEnd::Timeout ? "ran out of time" : turn.cause;
  }

  Result<> go(const std::string& line, const Words& words) {
    has_searched_ = true;
    other_limits_ = limits_besides_time(words);
    const auto has = [&](std::string_view word) { return std::ranges::contains(words, word); };
    if (has("infinite") || has("ponder")) {
      next_step_ = 1ms;
      return analyse();
    }
    const auto real = real_time_for(words, game_, position_);
    const bool has_own_limit = !real && (has("depth") || has("nodes") || has("mate"));
    const Milliseconds time =
        real && !arguments_.has_movetime ? pace_.virtual_time_in(*real) : arguments_.movetime;
    return (has_own_limit ? search_until_quit(line) : search_for(time)).and_then([&] {
      return end_analysis();
    });
  }

  // Nothing else would end it, so `quit` does, as does a GUI that has gone.
  Result<> search_until_quit(const std::string& go) {
    const Cancellation searched = Cancellation::on_demand();
    std::jthread watcher([&] {
      // With no events asked for, only a closed pipe is reported.
      for (pollfd output{STDOUT_FILENO, 0, 0};
           const auto is_closed = searched.wait_for({&output, 1}, kTimeToFinish);) {
        if (!*is_closed && !input_.has_waiting("quit")) continue;
        quitting_.cancel();
        return;
      }
    });
    const Result<> done = search(go, kMaxMoveTime);
    searched.cancel();
    watcher.join();
    has_quit_ = !done && done.error().code == "interrupted" && !is_interrupted();
    return has_quit_ ? Result<>() : done;
  }

  // A GUI is no referee, so a little lateness is only reported.
  Result<> search_for(Milliseconds time) {
    return search(go_line(game_, time) + other_limits_, 2 * time + kSetupTime).transform([&] {
      if (last_time_ > time)
        console_.line(std::format("info string {:.2f} of {} ms would lose in an arena",
                                  last_time_.count(), time.count()));
    });
  }

  // Prints all but the move, which it keeps.
  Result<> search(const std::string& go, Milliseconds limit) {
    const auto started = Clock::now();
    const bool was_running = process_.has_value();
    return ask(position_ + '\n' + go, limit).transform([&](const Turn& turn) {
      last_time_ = VirtualTime(static_cast<double>(turn.charged) / kInstructionsPerMillisecond);
      if (was_running) pace_.note(last_time_, Clock::now() - started);
      best_move_.reset();
      const std::string output = harmless(turn.output);
      for (const auto part : output | std::views::split('\n')) {
        const Words words = referee::words_of(std::string_view(part));
        if (!words.empty() && words.front() != "bestmove") console_.line(std::string_view(part));
        if (!words.empty() && words.front() == "bestmove" && !best_move_)
          best_move_ = std::string_view(part);
      }
      if (turn.end == TurnEnd::Waiting && best_move_) return;
      console_.line("info string The engine " + fault_of(turn));
      best_move_ = game_ == GameKind::Chess ? "bestmove 0000" : "bestmove resign";
    });
  }

  Result<> analyse() {
    const Milliseconds time = *std::exchange(next_step_, std::nullopt);
    return search_for(time).transform([&] {
      if (process_ && time < pace_.virtual_time_in(kLongestStepOfAnalysis)) next_step_ = 2 * time;
    });
  }

  Result<> end_analysis() {
    next_step_.reset();
    if (const auto move = std::exchange(best_move_, std::nullopt)) console_.line(*move);
    return {};
  }

  const worker::BuiltEngine& built_;
  const Arguments& arguments_;
  const Console& console_;
  LineReader input_;
  Cancellation quitting_ = Cancellation::on_demand();
  // What `go` had besides its times.
  std::string other_limits_;
  std::uint64_t seed_;
  GameKind game_ = GameKind::Chess;
  std::optional<EngineProcess> process_;
  // The first is start-up.
  std::vector<std::string> setup_{""};
  std::string position_ = "position startpos";
  bool has_searched_ = false;
  bool has_quit_ = false;
  Pace pace_;
  VirtualTime last_time_{};
  std::optional<Milliseconds> next_step_;
  std::optional<std::string> best_move_;
};

}  // namespace

Result<> act_as_engine(const Arguments& arguments, const Console& console) {
  if (console.wants_json())
    return failure("usage", "`drydock engine` speaks UCI or USI, not JSON",
                   "Use `drydock run --json`.");
  return read_engine(arguments.engine, arguments.game).and_then([&](const Engine& module) {
    return open_compiler()
        .and_then([&](const Compiler& compiler) {
          return build_to_run(compiler, module, arguments.game, {});
        })
        .and_then([&](Build build) {
          return Bridge({module, std::move(build)}, arguments, console).run();
        });
  });
}

}  // namespace drydock::cli
