// Every option and its help. The work is in one file for each subcommand.

#include "options.h"

#include <CLI/CLI.hpp>
#include <format>

#include "drydock/contract/text.h"
#include "drydock/referee/text.h"

namespace drydock::cli {
namespace {

constexpr std::uint64_t kMostGames = 1'000'000'000;
constexpr std::uint64_t kMostJobs = 256;
// Past about 230, the normalised model has no solution to start from.
constexpr double kMostElo = 200;
constexpr double kMostCentipawns = 100'000;

std::optional<double> parse_number(std::string text, double largest) {
  double number = 0;
  if (CLI::detail::lexical_cast(CLI::detail::trim(text), number) && std::abs(number) <= largest)
    return number;
  return {};
}

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "drydock " DRYDOCK_VERSION);
    app_.footer("Try `drydock play starter`, or `drydock COMMAND --help`.");
    app_.require_subcommand(0, 1);
    app_.get_formatter()->column_width(34);

    add_engine_commands();
    add_match();
    add_record_commands();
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

    add(act_as_engine, "engine", "Speak UCI or USI on standard input and output, for a GUI");
    add_engine();
    add_files("--file", arguments.engine, "the engine");
    add_seed("Seeds the first game's random numbers; 0 by default");
    add_movetime()->option_text("MS")->description(
        "A virtual time for every move, in place of the GUI's clock");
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

    add(strip, "strip", "Write the module without its debug sections and names");
    add_text("engine", arguments.engine.module, " ", "A .wasm file")->required();
    add_text("-o,--output", arguments.output, "FILE [ENGINE.stripped.wasm]", "Where to write it");
    current_->add_flag("--keep-names", arguments.keeps_names, "Keep the names of its functions");

    add(judge, "judge", "Rule on a list of moves");
    add_game("The game")->required();
    current_->add_option("--start", arguments.start, "The starting position, as a FEN or an SFEN")
        ->option_text("POSITION");
    current_->add_option("moves", arguments.moves, "As UCI or USI spells them")->option_text("...");
  }

  void add_match() {
    MatchArguments& given = arguments.match;
    add(run_match, "match", "Play many games, and tell which engine is stronger");
    add_text("engines", given.engines, "...", "Two .wasm files or more, or `starter`")->required();
    add_game("The game")->required();
    add_number(
        "--games", 1, kMostGames, [&](std::uint64_t games) { given.games = games; },
        "For each two engines that meet; with --sprt, the most")
        ->option_text("N [100]");
    add_text("--openings", given.book, "BOOK",
             "PGN, EPD, FEN, TSV, SFEN or moves; four random plies by default");
    add_movetime();
    add_seed("Decides the openings and the engines' random numbers; 0 by default");
    add_number(
        "--jobs", 1, kMostJobs, [&](std::uint64_t jobs) { given.jobs = jobs; },
        "Games at once; one a core by default")
        ->option_text("N");
    add_text("--out", given.out, "DIR", "Save the games there, and go on from those that it has");
    add_list("--sprt", "ELO0,ELO1", 2, kMostElo,
             "Stop once the first engine's lead is shown to be nearer one of these",
             [&](const auto& bounds) {
               given.sprt = {bounds[0], bounds[1]};
               return bounds[0] < bounds[1];
             });
    add_text("--sprt-model", given.sprt_model, "normalized|logistic",
             "Which Elo the bounds are in; normalized by default")
        ->check(CLI::IsMember({"normalized", "normalised", "logistic"}));
    current_->add_flag("--gauntlet", given.is_gauntlet, "Only the first engine meets the others");
    add_each("--file", "[N:]PATH=LOCAL",
             "Let engine N, or all, read the file LOCAL as PATH; repeatable",
             [&](std::size_t number, const std::string& pair) {
               given.files.emplace_back(number, pair);
               return pair.contains('=');
             });
    add_each("--odds", "N:MS", "Give engine N a move time of its own; repeatable",
             [&](std::size_t number, const std::string& text) {
               given.odds[number] =
                   Milliseconds(parse_count(text, kMaxMoveTime.count()).value_or(0));
               return number > 0 && given.odds[number].count() > 0;
             });
    const auto rule_into = [](std::optional<referee::Adjudication::Rule>& rule) {
      return [&rule](std::vector<double> numbers) {
        numbers.resize(3);
        rule = {static_cast<int>(numbers[0]), static_cast<int>(numbers[1]),
                static_cast<int>(numbers[2])};
        return rule->moves > 0 && std::ranges::all_of(numbers, [](double number) {
                 return number >= 0 && number == std::floor(number);
               });
      };
    };
    add_list("--adjudicate-win", "CP,MOVES", 2, kMostCentipawns,
             "End a game when both sides see a lead of CP for so many moves",
             rule_into(given.adjudication.win));
    add_list("--adjudicate-draw", "CP,MOVES,AFTER", 3, kMostCentipawns,
             "The same for a lead of at most CP, from move AFTER on",
             rule_into(given.adjudication.draw));
  }

  void add_record_commands() {
    add(rate, "rate", "Work out ratings from PGN files, records or a match's folder");
    add_text("files", arguments.records, "...", "They may be gzipped")->required();
    const auto take_anchor = [this](const std::string& text) {
      const std::size_t equals = text.rfind('=');
      const auto rating = parse_number(text.substr(equals + 1), kMostCentipawns);
      if (equals == std::string::npos || !rating)
        throw CLI::ValidationError("--anchor", in_quotes(text) + " is not NAME=RATING");
      arguments.anchor = {text.substr(0, equals), *rating};
    };
    current_
        ->add_option_function<std::string>("--anchor", take_anchor,
                                           "Fix one rating; by default their mean is 1000")
        ->option_text("NAME=RATING");

    add(replay, "replay", "Play a record's game again, and prove every move and count");
    current_
        ->add_option_function<std::string>(
            "record", [this](const std::string& path) { arguments.records = {path}; },
            "A .json record, or a match's games.jsonl")
        ->option_text(" ")
        ->required();
    add_engine();
    add_text("opponent", arguments.opponent.module, " ", "The other engine")->required();
    add_files("--file", arguments.engine, "the engine");
    add_files("--opponent-file", arguments.opponent, "the opponent");
    add_number(
        "--number", 1, kMostGames,
        [this](std::uint64_t number) { arguments.record_number = number; },
        "Which game of a games.jsonl")
        ->option_text("N [1]");
  }

  // So many numbers between commas. `take` tells whether they make sense.
  void add_list(const std::string& name, const std::string& form, std::size_t count, double largest,
                const std::string& help,
                const std::function<bool(const std::vector<double>&)>& take) {
    const auto parse = [=](const std::string& text) {
      const std::vector<std::string> words = CLI::detail::split(text, ',');
      std::vector<double> numbers;
      for (const std::string& word : words)
        if (const auto number = parse_number(word, largest)) numbers.push_back(*number);
      if (words.size() != count || numbers.size() != count || !take(numbers))
        throw CLI::ValidationError(
            name, std::format("{} is not {} in order and in range", in_quotes(text), form));
    };
    current_->add_option_function<std::string>(name, parse, help)->option_text(form);
  }

  // Values that may start with an engine's number and a colon. Without those the number is 0.
  void add_each(const std::string& name, const std::string& form, const std::string& help,
                const std::function<bool(std::size_t, const std::string&)>& take) {
    const auto parse = [=](const std::vector<std::string>& values) {
      for (const std::string& text : values) {
        const std::size_t colon = text.find(':');
        const std::size_t number = colon == std::string::npos
                                       ? 0
                                       : parse_count(text.substr(0, colon), kMostGames).value_or(0);
        if (!take(number, number == 0 ? text : text.substr(colon + 1)))
          throw CLI::ValidationError(name, std::format("{} is not {}", in_quotes(text), form));
      }
    };
    current_->add_option_function<std::vector<std::string>>(name, parse, help)
        ->allow_extra_args(false)
        ->option_text(form);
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

  CLI::Option* add_movetime() {
    return add_number(
               "--movetime", 1, kMaxMoveTime.count(),
               [this](std::uint64_t time) {
                 arguments.movetime = Milliseconds(time);
                 arguments.has_movetime = true;
               },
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
