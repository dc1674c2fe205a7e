// The options of match, rate and replay.

#include "options/parser.h"

namespace drydock::cli {
namespace {

constexpr std::uint64_t kMostGames = 1'000'000'000;
constexpr std::uint64_t kMostJobs = 256;
constexpr std::uint64_t kMostWait = 1'000'000;
// Past about 230, the normalised model has no solution to start from.
constexpr double kMostElo = 200;
constexpr double kMostCentipawns = 100'000;

std::optional<double> parse_number(std::string text, double largest) {
  double number = 0;
  if (CLI::detail::lexical_cast(CLI::detail::trim(text), number) && std::abs(number) <= largest)
    return number;
  return {};
}

}  // namespace

void Parser::add_match() {
  MatchArguments& given = arguments.match;
  add(run_match, "match", "Play many games, and tell which engine is stronger");
  add_text("engines", given.engines, "...",
           "Two or more: .wasm files, `starter`, or decision:URL for a decision model")
      ->required();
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
             given.odds[number] = Milliseconds(parse_count(text, kMaxMoveTime.count()).value_or(0));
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
  add_model_options();
}

void Parser::add_model_options() {
  MatchArguments& given = arguments.match;
  const auto into = [](std::map<std::size_t, std::string>& values) {
    return [&values](std::size_t number, const std::string& text) {
      return !(values[number] = text).empty();
    };
  };
  add_each("--model", "[N:]NAME", "What the API of decision model N, or of all, calls it",
           into(given.model_names));
  add_each("--key-file", "[N:]FILE", "The file with the key of decision model N",
           into(given.key_files));
  add_number(
      "--model-timeout", 1, kMostWait,
      [&](std::uint64_t time) { given.model_timeout = Milliseconds(time); },
      "How long a call to a model may take")
      ->option_text("MS [90000]");
  add_number(
      "--retry-pause", 1, kMostWait,
      [&](std::uint64_t time) { given.retry_pause = Milliseconds(time); },
      "After a failed call; it doubles with each of the six retries")
      ->option_text("MS [1000]");
}

void Parser::add_record_commands() {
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
          "A .json record, or a match's folder or games.jsonl")
      ->option_text(" ")
      ->required();
  add_engine();
  add_text("opponent", arguments.opponent.module, " ", "The other engine")->required();
  add_files("--file", arguments.engine, "the engine");
  add_files("--opponent-file", arguments.opponent, "the opponent");
  add_number(
      "--number", 1, kMostGames, [this](std::uint64_t number) { arguments.record_number = number; },
      "Which game of a games.jsonl")
      ->option_text("N [1]");
  add_number(
      "--trace", 1, kMostGames, [this](std::uint64_t ply) { arguments.traced_ply = ply; },
      "Also show that ply's turn, with its WASI calls and its profile")
      ->option_text("PLY");
  add_profile_views();
}

void Parser::add_list(const std::string& name, const std::string& form, std::size_t count,
                      double largest, const std::string& help,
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

void Parser::add_each(const std::string& name, const std::string& form, const std::string& help,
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

}  // namespace drydock::cli
