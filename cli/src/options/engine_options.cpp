// The options of the commands that make, try and change one engine.

#include "options/parser.h"

namespace drydock::cli {

void Parser::add_engine_commands() {
  add(start_project, "new", "Make a folder with a starter engine's source");
  add_text("folder", arguments.output, " ", "A new or empty folder")->required();
  add_game("The game")->required();
  add_text("--lang", arguments.language, "c|cpp|rust [cpp]", "Its language")
      ->transform(CLI::IsMember({"c", "cpp", "rust"}, CLI::ignore_case))
      ->transform([](const std::string& name) {
        return CLI::detail::to_lower(name) == "c++" ? "cpp" : name;
      });

  add_check();
  add_play();
  add_profile();

  add(run, "run",
      "Give an engine each line of standard input as a turn, and count its instructions");
  add_engine();
  add_files("--file", arguments.engine, "the engine");
  add_seed("Seeds the engine's random numbers; 0 by default");
  add_movetime();
  current_->add_flag("--second", arguments.moves_second, "Use the second mover's random numbers");
  add_game("Which starter `starter` is; chess by default");
  add_trace();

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

  add_file_commands();
}

void Parser::add_check() {
  add(check, "check", "Tell whether the arena takes an engine, and how near each limit it is");
  add_engine();
  add_files("--file", arguments.engine, "the engine");
  add_game("Also try it at this game, and explain what would make it lose");
  add_seed("Seeds the engine's random numbers in those trials; 0 by default");
  add_movetime();
}

void Parser::add_play() {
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
  current_->add_flag("--transcript", arguments.shows_transcript,
                     "Show each of the engine's turns after the game");
  add_trace();
}

void Parser::add_profile() {
  ProfileArguments& given = arguments.profile;
  add(profile, "profile", "Count the instructions of each function in a search");
  add_engine();
  add_files("--file", arguments.engine, "the engine");
  add_game("The game; by default, the first whose handshake the engine answers");
  add_seed("Seeds the engine's random numbers; 0 by default");
  add_movetime();
  add_number(
      "--depth", 1, kMaxPlies, [&](std::uint64_t depth) { given.depth = depth; },
      "Send `go depth N` in place of a time")
      ->option_text("N");
  add_start();
  // CLI11 would take an empty text for none.
  current_
      ->add_option_function<std::string>(
          "--moves", [&](const std::string& moves) { given.moves = moves; },
          "Search after these; by default, in a middlegame")
      ->option_text("\"MOVE ...\"");
  add_number(
      "--plies", 1, kMaxPlies, [&](std::uint64_t plies) { given.plies = plies; },
      "Let it play on for both sides, and add up so many searches")
      ->option_text("N [1]");
  current_->add_flag("--startup", given.is_of_startup,
                     "Profile start-up and the handshake instead");
  add_profile_views();
}

void Parser::add_profile_views() {
  ProfileArguments& given = arguments.profile;
  add_number(
      "--top", 1, kMaxModuleBytes, [&](std::uint64_t top) { given.top = top; },
      "How many functions to list")
      ->option_text(std::format("N [{}]", given.top));
  add_text("--flame", given.flames, "FILE",
           "Save a flame graph as a page (.html) or as stacks (.folded); repeatable")
      ->allow_extra_args(false);
}

void Parser::add_file_commands() {
  add(instrument, "instrument", "Write the module with its counters, for any WebAssembly runtime");
  add_engine();
  current_->add_option("-o,--output", arguments.output, "Where to write it")
      ->option_text("FILE [ENGINE.instrumented.wasm]");

  add(strip, "strip", "Write the module without its debug sections and names");
  add_text("engine", arguments.engine.module, " ", "A .wasm file")->required();
  add_text("-o,--output", arguments.output, "FILE [ENGINE.stripped.wasm]", "Where to write it");
  current_->add_flag("--keep-names", arguments.keeps_names, "Keep the names of its functions");

  add(judge, "judge", "Rule on a list of moves");
  add_game("The game")->required();
  add_start();
  current_->add_option("moves", arguments.moves, "As UCI or USI spells them")->option_text("...");
}

void Parser::add_start() {
  add_text("--start", arguments.start, "POSITION", "The starting position, as a FEN or an SFEN");
}

void Parser::add_trace() {
  current_->add_flag("--trace", arguments.traces_wasi, "Show each turn with its WASI calls");
}

}  // namespace drydock::cli
