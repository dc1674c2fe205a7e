// The command line's grammar. Each file of this folder adds a family of commands, with their help.
#pragma once

#include <CLI/CLI.hpp>
#include <format>

#include "drydock/referee/text.h"
#include "options.h"

namespace drydock::cli {

class Parser {
 public:
  Parser();

  Result<> parse(std::span<char*> words);
  // The words that could end `line`; none where a file's name could.
  std::vector<std::string> completions(std::string_view line) const;

  Command command = nullptr;
  Arguments arguments;

 private:
  // engine_options.cpp
  void add_engine_commands();
  void add_check();
  void add_play();
  void add_profile();
  void add_file_commands();
  void add_profile_views();
  void add_start();
  void add_trace();

  // match_options.cpp
  void add_match();
  void add_model_options();
  void add_record_commands();
  // So many numbers between commas. `take` tells whether they make sense.
  void add_list(const std::string& name, const std::string& form, std::size_t count, double largest,
                const std::string& help,
                const std::function<bool(const std::vector<double>&)>& take);
  // Values that may start with an engine's number and a colon. Without those the number is 0.
  void add_each(const std::string& name, const std::string& form, const std::string& help,
                const std::function<bool(std::size_t, const std::string&)>& take);

  // arena_options.cpp
  void add_author_commands();
  void add_serve();
  void add_admin();
  void add_server();
  void add_entry();

  // forum_options.cpp
  void add_forum();
  void add_link_commands();
  void add_forum_admin();
  void add_sponsor_admin();
  // Starts a subcommand of `parent`, which leaves its name in `chosen`.
  void add_named_action(CLI::App* parent, std::string& chosen, const std::string& name,
                        const std::string& summary);
  void add_id(const std::string& what);
  void add_body();
  void add_references();
  void add_new_thread();
  void add_existing_key();

  // queue_options.cpp
  void add_worker();
  void add_queue();
  CLI::Option* add_broker(const std::string& help);

  // parser.cpp. `add` starts a command, and the others add to it.
  void add(Command function, const std::string& name, const std::string& summary);
  void add_engine();
  void add_files(const std::string& name, EngineArguments& engine, std::string_view whose);
  CLI::Option* add_game(const std::string& help);
  // CLI11 would read 010 as 8, and -1 as a large number.
  CLI::Option* add_number(const std::string& name, std::uint64_t least, std::uint64_t most,
                          const std::function<void(std::uint64_t)>& set, const std::string& help);
  void add_seed(const std::string& help);
  CLI::Option* add_movetime();
  std::unexpected<Error> wrong_usage(std::string_view problem) const;

  CLI::Option* add_text(const std::string& name, auto& value, const std::string& form,
                        const std::string& help) {
    return current_->add_option(name, value, help)->option_text(form);
  }

  CLI::App app_{"Recompiles WebAssembly chess and shogi engines, and plays them in counted time.",
                "drydock"};
  CLI::App* current_ = nullptr;
};

}  // namespace drydock::cli
