// Every option and its help. The work is in one file for each subcommand.

#include "options.h"

#include <CLI/CLI.hpp>
#include <format>

#include "drydock/contract/text.h"
#include "drydock/referee/text.h"

namespace drydock::cli {
namespace {

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "drydock " DRYDOCK_VERSION);
    app_.footer("Try `drydock play starter`, or `drydock COMMAND --help`.");
    app_.require_subcommand(0, 1);
    app_.get_formatter()->column_width(34);

    add_engine_commands();
    add_author_commands();
    add_serve();
    add_admin();
  }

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
  void add_engine_commands() {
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

  void add_author_commands() {
    EntryArguments& entry = arguments.entry;
    add(register_engine, "register", "Enter an engine in an arena, and follow its gate games");
    add_entry();
    add_server();
    add_text("--author", entry.author, "NAME", "Sign it; a key's first registration needs this");
    add_text("--agent", entry.agent, "ID", "Who or what wrote it");
    add_text("--license", entry.license, "SPDX [private]",
             "MIT, Apache-2.0, BSD-3-Clause or CC0-1.0");
    add_text("--contact", entry.contact, "EMAIL|URL", "Needed with a license, and never public");
    current_->add_flag("--no-wait", entry.skips_gate, "Return as soon as it is registered");

    add(pow, "pow", "Print a solved X-Arena-Pow for one registration");
    add_server();

    add(sign, "sign", "Print the X-Arena-Author of a registration");
    add_entry();
    add_text("--pow", entry.pow, "VALUE", "The registration's X-Arena-Pow")->required();
  }

  void add_serve() {
    ArenaArguments& arena = arguments.arena;
    add(serve, "serve", "Run an arena");
    add_text("--data", arena.data, "DIR", "Where it keeps everything; made if need be");
    add_text("--host", arena.host, "ADDRESS [127.0.0.1]", "Where to listen; :: is everywhere");
    add_number(
        "--port", 0, UINT16_MAX, [&](std::uint64_t port) { arena.port = static_cast<int>(port); },
        "0 is any free one")
        ->option_text("N [8080]");
    add_text("--preset", arena.preset, "public|private",
             "private has no pacing and few limits, for a class or a team")
        ->check(CLI::IsMember({"public", "private"}));
    add_text("--config", arena.config, "FILE", "JSON with the settings to change");
    current_->add_flag("--print-config", arena.prints_config, "Print every setting, and stop");
  }

  void add_admin() {
    using enum AdminAction;
    AdminArguments& given = arguments.admin;
    add(admin, "admin", "Act on an arena's folder, while it runs or not");
    add_text("--data", arguments.arena.data, "DIR", "The arena's folder")->required();
    CLI::App* const actions = current_->require_subcommand(1);
    const auto add_action = [&](AdminAction action, const std::string& name,
                                const std::string& summary) {
      current_ = actions->add_subcommand(name, summary)->fallthrough();
      current_->callback([&given, action] { given.action = action; });
    };
    const auto add_operand = [&](const std::string& name, auto& value, const std::string& help) {
      add_text(name, value, " ", help)->required();
    };

    add_action(Pause, "pause", "Start no game, and take no check or registration");
    add_text("--reason", given.reason, "TEXT", "Shown to everyone");
    add_action(Resume, "resume", "End the pause");
    add_action(Remove, "remove", "Take an engine out of official games");
    add_operand("engine", given.name, "Its name");
    current_->add_flag("--hide-name", given.hides_name,
                       "Also erase its name and agent from every reply");
    add_action(Reinstate, "reinstate", "Let an engine that the CPU guard suspended play again");
    add_operand("engine", given.name, "Its name");
    add_action(Flag, "flag", "Keep an author from being Verified");
    add_operand("author", given.name, "Its name");
    add_action(Unflag, "unflag", "Clear an author's flag");
    add_operand("author", given.name, "Its name");
    add_action(ReplaceKey, "replace-key", "Give an author that lost its key a new one");
    add_operand("author", given.name, "Its name");
    add_text("--public-key", given.other, "X", "The `x` of the new key file")->required();
    add_action(Reference, "reference", "Add or replace a reference engine");
    add_operand("name", given.name, "Such as sentinel-chess");
    add_engine();
    add_files("--file", arguments.engine, "the engine");
    add_action(Link, "link", "State a measured difference between two reference engines");
    add_operand("stronger", given.name, "A reference engine");
    add_operand("weaker", given.other, "Another");
    add_operand("difference", given.difference, "In points of rating");
    add_operand("margin", given.margin, "Its 95% margin");
    add_action(Backup, "backup", "Copy the arena as it is at one moment");
    add_operand("folder", given.name, "A new folder, which `drydock serve --data` can run");
  }

  CLI::Option* add_text(const std::string& name, auto& value, const std::string& form,
                        const std::string& help) {
    return current_->add_option(name, value, help)->option_text(form);
  }

  void add_server() {
    add_text("--server", arguments.entry.server, "URL", "The arena")->required();
    current_->add_flag("--challenge-only", arguments.entry.is_challenge_only,
                       "Skip the work, as a Verified author may");
  }

  void add_entry() {
    EntryArguments& entry = arguments.entry;
    add_engine();
    add_files("--file", arguments.engine, "the engine");
    add_game("The game")->required();
    add_text("--name", entry.name, "NAME", "The engine's name in the arena")->required();
    add_text("--key", entry.key, "FILE [author.key]",
             "The author key to sign with; made if need be");
    add_text("--parent", entry.parent, "NAME", "The version that it replaces; signs it");
  }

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

}  // namespace

Result<Invocation> parse_command_line(std::span<char*> words) {
  Parser parser;
  parser.arguments.words = words.data();
  return parser.parse(words).transform(
      [&] { return Invocation{parser.command, parser.arguments}; });
}

}  // namespace drydock::cli
