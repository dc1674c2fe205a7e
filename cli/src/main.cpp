// The command line: every option and its help. The work is in one file for each subcommand.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <format>
#include <span>

#include "commands.h"
#include "drydock/contract/text.h"
#include "drydock/referee/text.h"
#include "drydock/system/cancellation.h"

namespace drydock::cli {
namespace {

using Command = Result<> (*)(const Arguments&, const Console&);

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "drydock " DRYDOCK_VERSION);
    app_.footer("Try `drydock play starter`, or `drydock COMMAND --help`.");
    app_.require_subcommand(0, 1);
    app_.get_formatter()->column_width(34);

    add(check, "check", "Tell whether the arena takes an engine, and how near each limit it is");
    add_engine();
    add_files("--file", arguments.engine, "the engine");

    add(play, "play", "Play one game between two engines");
    add_engine();
    current_->add_option("--opponent", arguments.opponent.module, "The other engine")
        ->option_text("WASM [starter]");
    add_game("The game; by default, the first whose handshake the engine answers");
    add_seed("Seeds both engines' random numbers; drawn and shown by default");
    add_movetime();
    current_->add_flag("--second", arguments.moves_second, "Let the opponent move first");
    add_files("--file", arguments.engine, "the engine");
    add_files("--opponent-file", arguments.opponent, "the opponent");
    current_
        ->add_option("--record", arguments.records,
                     "Save the game as .json, .pgn (chess), .kif or .csa (shogi); repeatable")
        ->allow_extra_args(false)
        ->option_text("FILE");

    add(run, "run",
        "Give an engine each line of standard input as a turn, and count its instructions");
    add_engine();
    add_files("--file", arguments.engine, "the engine");
    add_seed("Seeds the engine's random numbers; 0 by default");
    add_movetime();
    current_->add_flag("--second", arguments.moves_second, "Use the second mover's random numbers");
    add_game("Which starter `starter` is; chess by default");

    add(compile, "compile", "Put an engine's fastest build in the cache");
    add_engine();
    add_game("The game to train on; by default, each whose handshake the engine answers");
    add_files("--file", arguments.engine, "the engine");

    add(instrument, "instrument",
        "Write the module with its counters, for any WebAssembly runtime");
    add_engine();
    current_->add_option("-o,--output", arguments.output, "Where to write it")
        ->option_text("FILE [ENGINE.instrumented.wasm]");

    add(judge, "judge", "Rule on a list of moves");
    add_game("The game")->required();
    current_->add_option("--start", arguments.start, "The starting position, as a FEN or an SFEN")
        ->option_text("POSITION");
    current_->add_option("moves", arguments.moves, "As UCI or USI spells them")->option_text("...");
  }

  // Leaves `command` null when the answer was help or the version.
  Result<> parse(std::span<char*> words) {
    try {
      app_.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::Success& answer) {
      command = nullptr;
      app_.exit(answer);
      return {};
    } catch (const CLI::ParseError& error) {
      const bool has_command = !app_.get_subcommands().empty() || words.size() < 2;
      return wrong_usage(has_command ? error.what() : in_quotes(words[1]) + " is not a command");
    }
    if (command == nullptr) return wrong_usage("A command is needed");
    return {};
  }

  Command command = nullptr;
  Arguments arguments;

 private:
  std::unexpected<Error> wrong_usage(std::string_view problem) const {
    const auto chosen = app_.get_subcommands();
    return failure(
        "usage", referee::printable(problem, referee::kMaxMessageCharacters),
        std::format("See `drydock {}--help`.", chosen.empty() ? "" : chosen[0]->get_name() + ' '));
  }

  void add(Command function, const std::string& name, const std::string& summary) {
    current_ = app_.add_subcommand(name, summary);
    current_->callback([this, function] { command = function; });
    current_->add_flag("--json", "Print one JSON value, for failures too");
  }

  void add_engine() {
    current_->add_option("engine", arguments.engine.module, "A .wasm file, or `starter`")
        ->required()
        ->option_text(" ");
  }

  void add_files(const std::string& name, EngineArguments& engine, std::string_view whose) {
    current_
        ->add_option(name, engine.files,
                     std::format("Let {} read the file LOCAL as PATH; repeatable", whose))
        ->allow_extra_args(false)
        ->option_text("PATH=LOCAL")
        ->check([](const std::string& pair) {
          return pair.contains('=') ? "" : in_quotes(pair) + " is not PATH=LOCAL";
        });
  }

  CLI::Option* add_game(const std::string& help) {
    const auto take = [this](const std::string& name) {
      arguments.game = referee::parse_game_kind(CLI::detail::to_lower(name));
      if (!arguments.game)
        throw CLI::ValidationError("--game", in_quotes(name) + " is not chess or shogi");
    };
    return current_->add_option_function<std::string>("--game", take, help)
        ->option_text("chess|shogi");
  }

  // CLI11 would read 010 as 8, and -1 as a large number.
  CLI::Option* add_number(const std::string& name, std::uint64_t least, std::uint64_t most,
                          const std::function<void(std::uint64_t)>& set, const std::string& help) {
    const auto take = [=](const std::string& text) {
      const auto number = parse_count(text, most);
      if (number < least)
        throw CLI::ValidationError(name, std::format("{} is not a whole number from {} to {}",
                                                     in_quotes(text), least, most));
      set(*number);
    };
    return current_->add_option_function<std::string>(name, take, help);
  }

  void add_seed(const std::string& help) {
    add_number(
        "--seed", 0, kMaxSeed, [this](std::uint64_t seed) { arguments.seed = seed; }, help)
        ->option_text("N");
  }

  void add_movetime() {
    add_number(
        "--movetime", 1, kMaxMoveTime.count(),
        [this](std::uint64_t time) { arguments.movetime = Milliseconds(time); },
        "Virtual time for a move, at 40 million instructions a millisecond")
        ->option_text(std::format("MS [{}]", kDefaultMoveTime.count()));
  }

  CLI::App app_{"Recompiles WebAssembly chess and shogi engines, and plays them in counted time.",
                "drydock"};
  CLI::App* current_ = nullptr;
};

Result<> parse_and_run(std::span<char*> words, const Console& console) {
  try {
    Parser parser;
    return parser.parse(words)
        .and_then(
            [&] { return parser.command ? parser.command(parser.arguments, console) : Result<>(); })
        .and_then(Console::flush);
  } catch (const std::exception& error) {
    return failure("system_error", error.what(), "Check the machine's free memory and disk.");
  }
}

}  // namespace
}  // namespace drydock::cli

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  using namespace drydock;
  fill_closed_streams();
  catch_interrupts();
  const std::span words(arguments, count);
  // Known before parsing, since wrong usage is reported in JSON too.
  const cli::Console console(std::ranges::contains(words, std::string_view("--json")));
  const Result<> done = cli::parse_and_run(words, console);
  if (done) return 0;
  console.error(done.error());
  pass_on_interrupt();
  return done.error().code == "usage" ? cli::kWrongUsage : cli::kFailed;
}
