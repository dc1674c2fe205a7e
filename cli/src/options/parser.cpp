#include "options/parser.h"

#include "drydock/system/host.h"

namespace drydock::cli {

Parser::Parser() {
  app_.set_version_flag(
      "--version", std::format("drydock {} (rules version {})", DRYDOCK_VERSION, kRulesVersion));
  app_.footer("Try `drydock play starter`, or `drydock COMMAND --help`.");
  app_.require_subcommand(0, 1);
  app_.get_formatter()->column_width(34);

  add_engine_commands();
  add_match();
  add_queue();
  add_record_commands();
  add_author_commands();
  add_forum();
  add_link_commands();
  add_serve();
  add_queue();
  add_worker();
  add_admin();
  add(doctor, "doctor", "Tell what this machine lacks, and what to do about it");
  add(complete, "completion", "Print a shell's completion script");
  add_text("shell", arguments.shell, "bash|zsh|fish", "The shell");
  add_text("--line", arguments.typed_line, "TEXT", "What the scripts ask")->group("");
}

Result<> Parser::parse(std::span<char*> words) {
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

std::unexpected<Error> Parser::wrong_usage(std::string_view problem) const {
  const auto chosen = app_.get_subcommands();
  return failure(
      "usage", referee::printable(problem, referee::kMaxMessageCharacters),
      std::format("See `drydock {}--help`.", chosen.empty() ? "" : chosen[0]->get_name() + ' '));
}

void Parser::add(Command function, const std::string& name, const std::string& summary) {
  current_ = app_.add_subcommand(name, summary);
  current_->callback([this, function] { command = function; });
  current_->add_flag("--json", "Print one JSON value, for failures too");
}

void Parser::add_engine() {
  current_->add_option("engine", arguments.engine.module, "A .wasm file, or `starter`")
      ->required()
      ->option_text(" ");
}

void Parser::add_files(const std::string& name, EngineArguments& engine, std::string_view whose) {
  current_
      ->add_option(name, engine.files,
                   std::format("Let {} read the file LOCAL as PATH; repeatable", whose))
      ->allow_extra_args(false)
      ->option_text("PATH=LOCAL")
      ->check([](const std::string& pair) {
        return pair.contains('=') ? "" : in_quotes(pair) + " is not PATH=LOCAL";
      });
}

CLI::Option* Parser::add_game(const std::string& help) {
  const auto take = [this](const std::string& name) {
    arguments.game = referee::parse_game_kind(CLI::detail::to_lower(name));
    if (!arguments.game)
      throw CLI::ValidationError("--game", in_quotes(name) + " is not chess or shogi");
  };
  return current_->add_option_function<std::string>("--game", take, help)
      ->option_text("chess|shogi");
}

CLI::Option* Parser::add_number(const std::string& name, std::uint64_t least, std::uint64_t most,
                                const std::function<void(std::uint64_t)>& set,
                                const std::string& help) {
  const auto take = [=](const std::string& text) {
    const auto number = parse_count(text, most);
    if (number < least)
      throw CLI::ValidationError(name, std::format("{} is not a whole number from {} to {}",
                                                   in_quotes(text), least, most));
    set(*number);
  };
  return current_->add_option_function<std::string>(name, take, help);
}

void Parser::add_seed(const std::string& help) {
  add_number(
      "--seed", 0, kMaxSeed, [this](std::uint64_t seed) { arguments.seed = seed; }, help)
      ->option_text("N");
}

CLI::Option* Parser::add_movetime() {
  return add_number(
             "--movetime", 1, kMaxMoveTime.count(),
             [this](std::uint64_t time) {
               arguments.movetime = Milliseconds(time);
               arguments.has_movetime = true;
             },
             "Virtual time for a move, at 40 million instructions a millisecond")
      ->option_text(std::format("MS [{}]", kDefaultMoveTime.count()));
}

Result<Invocation> parse_command_line(std::span<char*> words) {
  trust_system_certificates();
  Parser parser;
  parser.arguments.words = words.data();
  return parser.parse(words).transform(
      [&] { return Invocation{parser.command, parser.arguments}; });
}

}  // namespace drydock::cli
