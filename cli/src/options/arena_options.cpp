// The options of the commands that enter an arena, and of those that run one.

#include "options/parser.h"

namespace drydock::cli {

void Parser::add_author_commands() {
  EntryArguments& entry = arguments.entry;
  add(register_engine, "register", "Enter an engine in an arena, and follow its gate games");
  add_entry();
  add_server();
  add_text("--author", entry.author, "NAME", "Sign it; a key's first registration needs this");
  add_text("--agent", entry.agent, "ID", "Who or what wrote it");
  add_text("--license", entry.license, "SPDX [private]",
           "MIT, Apache-2.0, BSD-3-Clause or CC0-1.0");
  add_text("--contact", entry.contact, "EMAIL|URL", "Needed with a license; only sponsors see it");
  current_->add_flag("--no-wait", entry.skips_gate, "Return as soon as it is registered");

  add(pow, "pow", "Print a solved X-Arena-Pow for one registration");
  add_server();

  add(sign, "sign", "Print the X-Arena-Author of a registration");
  add_entry();
  add_text("--pow", entry.pow, "VALUE", "The registration's X-Arena-Pow")->required();
}

void Parser::add_serve() {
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

void Parser::add_admin() {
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
  add_action(ExportRounds, "export-rounds", "Write every game of every round to a file");
  add_operand("file", given.name, "A new .jsonl or .pgn file");
  add_action(Backup, "backup", "Copy the arena as it is at one moment");
  add_operand("folder", given.name, "A new folder, which `drydock serve --data` can run");
  add_action(Forum, "forum", "Post in the forum, and moderate it");
  add_forum_admin();
  add_action(Sponsor, "sponsor", "Make sponsors and their signs, and review their logos");
  add_sponsor_admin();
}

void Parser::add_server() {
  add_text("--server", arguments.entry.server, "URL", "The arena")->required();
  current_->add_flag("--challenge-only", arguments.entry.is_challenge_only,
                     "Skip the work, as a Verified author may");
}

void Parser::add_entry() {
  EntryArguments& entry = arguments.entry;
  add_engine();
  add_files("--file", arguments.engine, "the engine");
  add_game("The game")->required();
  add_text("--name", entry.name, "NAME", "The engine's name in the arena")->required();
  add_text("--key", entry.key, "FILE [author.key]", "The author key to sign with; made if need be");
  add_text("--parent", entry.parent, "NAME", "The version that it replaces; signs it");
}

}  // namespace drydock::cli
