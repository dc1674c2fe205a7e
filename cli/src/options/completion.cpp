// Shell completion. The shells' scripts only ask `drydock completion --line`, which reads the
// parser's own tables, so they never go out of date.

#include <format>

#include "options/parser.h"

namespace drydock::cli {
namespace {

const std::map<std::string, std::string_view>& completion_scripts() {
  static const std::map<std::string, std::string_view> scripts{
      {"bash", R"sh(_drydock() {
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" completion --line "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -o default -F _drydock drydock
)sh"},
      {"zsh", R"sh(_drydock() {
  local -a found=(${(f)"$(${~words[1]} completion --line "${(j: :)words[1,CURRENT]}" 2>/dev/null)"})
  compadd -a found || _files
}
compdef _drydock drydock
)sh"},
      {"fish", R"sh(function __drydock_words
    set -l program (commandline -opc)[1]
    $program completion --line (commandline -cp) 2>/dev/null
end
complete -c drydock -a '(__drydock_words)'
complete -c drydock -n 'count (__drydock_words) >/dev/null' -f
)sh"},
  };
  return scripts;
}

// Those of a form such as "chess|shogi".
std::vector<std::string> choices_of(const CLI::Option& option) {
  const std::string form = option.get_option_text().substr(0, option.get_option_text().find(' '));
  if (!form.contains('|') || form != CLI::detail::to_lower(form)) return {};
  return CLI::detail::split(form, '|');
}

std::vector<std::string> words_after(const CLI::App& command, std::string_view previous,
                                     std::string_view started) {
  const CLI::Option* before =
      previous.starts_with('-') ? command.get_option_no_throw(std::string(previous)) : nullptr;
  if (before != nullptr && before->get_expected_max() > 0) return choices_of(*before);
  std::vector<std::string> words;
  for (const CLI::App* action : command.get_subcommands({})) words.push_back(action->get_name());
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_positional()) words.append_range(choices_of(*option));
    if (!started.starts_with('-') || option->get_group().empty()) continue;
    for (const std::string& name : option->get_lnames()) words.push_back("--" + name);
  }
  return words;
}

}  // namespace

std::vector<std::string> Parser::completions(std::string_view line) const {
  std::vector<std::string_view> typed = referee::words_of(line);
  if (line.ends_with(' ')) typed.emplace_back();
  if (typed.size() < 2) return {};
  const CLI::App* chosen = &app_;
  for (const std::string_view word : std::span(typed).subspan(1, typed.size() - 2))
    for (const CLI::App* action : chosen->get_subcommands({}))
      if (action->get_name() == word) chosen = action;
  std::vector<std::string> words = words_after(*chosen, typed.end()[-2], typed.back());
  std::erase_if(words, [&](const std::string& word) { return !word.starts_with(typed.back()); });
  return words;
}

Result<> complete(const Arguments& arguments, const Console& console) {
  if (arguments.typed_line) {
    for (const std::string& word : Parser().completions(*arguments.typed_line)) console.line(word);
    return {};
  }
  const auto script = completion_scripts().find(arguments.shell);
  if (script == completion_scripts().end())
    return failure("usage", "The shell must be bash, zsh or fish",
                   "See `drydock completion --help`.");
  console.text(script->second);
  console.json({{"ok", true}, {"script", script->second}});
  return {};
}

}  // namespace drydock::cli
