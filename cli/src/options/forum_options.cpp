// The options of the commands for the forum and for sponsors, authors' and operators' alike.

#include "options/parser.h"

namespace drydock::cli {
namespace {

constexpr std::uint64_t kLargestId = std::numeric_limits<std::int64_t>::max();
constexpr std::uint64_t kMostThreadsInPage = 50;
constexpr const char* kCategoryForm = "announcements|rejections|bugs|rules|ideas";

}  // namespace

void Parser::add_forum() {
  ForumArguments& given = arguments.forum;
  add(forum, "forum", "Read an arena's forum, and write in it");
  add_text("--server", arguments.entry.server, "URL", "The arena")->required();
  add_existing_key();
  CLI::App* const actions = current_->require_subcommand(1);
  const auto add_action =
      std::bind_front(&Parser::add_named_action, this, actions, std::ref(given.action));
  const auto add_consent = [&] {
    current_->add_flag("--consent", given.consents,
                       "Confirm that it is not trolling, advertising or solicitation");
  };

  add_action("list", "List threads, the most recently active first");
  add_text("--category", given.category, kCategoryForm, "Only these")
      ->check(CLI::IsMember(CLI::detail::split(kCategoryForm, '|')));
  add_number(
      "--limit", 1, kMostThreadsInPage, [&](std::uint64_t limit) { given.limit = limit; },
      "How many")
      ->option_text("N [20]");
  add_number(
      "--before", 0, kLargestId, [&](std::uint64_t next) { given.before = next; },
      "Go on from where a list ended")
      ->option_text("NEXT");
  add_action("read", "Print a whole thread");
  add_id("thread");
  add_action("post", "Start a thread");
  add_new_thread();
  add_consent();
  add_action("reply", "Reply to a thread");
  add_id("thread");
  add_body();
  add_references();
  add_consent();
  add_action("edit", "Replace the text of your post");
  add_id("post");
  add_text("--title", given.title, "TEXT", "A new title, for the first post of a thread");
  add_body();
  add_consent();
  add_action("delete", "Delete your post");
  add_id("post");
  add_action("report", "Report a post to the operators");
  add_id("post");
  add_text("--reason", given.reason, "spam|abuse|personal|other", "What is wrong with it")
      ->required();
}

void Parser::add_link_commands() {
  add(link_sponsor, "link-sponsor", "Link your author to the sponsor that gave you a code");
  add_text("code", arguments.sponsor.code, " ", "From the sponsor's portal")->required();
  add_text("--server", arguments.entry.server, "URL", "The arena")->required();
  add_existing_key();

  add(unlink_sponsor, "unlink-sponsor", "End your author's link to its sponsor");
  add_text("--server", arguments.entry.server, "URL", "The arena")->required();
  add_existing_key();
  add_text("--author", arguments.entry.author, "NAME",
           "The key's author; the arena is asked otherwise");
}

void Parser::add_forum_admin() {
  const auto add_action =
      std::bind_front(&Parser::add_named_action, this, current_->require_subcommand(1),
                      std::ref(arguments.forum.action));
  add_action("post", "Start a thread as the operators");
  add_new_thread();
  add_action("reply", "Reply as the operators");
  add_id("thread");
  add_body();
  add_references();
  add_action("review", "Show the posts that are hidden or reported");
  for (const auto& [name, what, summary] :
       {std::tuple("hide", "post", "Hide a post, until you restore or delete it"),
        {"restore", "post", "Show a post, and dismiss its reports"},
        {"delete", "post", "Erase a post's text"},
        {"delete-thread", "thread", "Erase a thread with all its posts"},
        {"lock", "thread", "Take no more replies or edits in a thread"},
        {"unlock", "thread", "Take them again"}}) {
    add_action(name, summary);
    add_id(what);
  }
  add_action("close", "Take no posts or edits in the whole forum");
  add_action("open", "Take them again");
}

void Parser::add_sponsor_admin() {
  SponsorArguments& given = arguments.sponsor;
  const auto add_action = std::bind_front(&Parser::add_named_action, this,
                                          current_->require_subcommand(1), std::ref(given.action));
  const auto about_sponsor = [&](const std::string& name, const std::string& summary) {
    add_action(name, summary);
    add_text("sponsor", given.name, " ", "The name on its sign")->required();
  };
  const auto add_days = [&](bool has_last) {
    add_text("--from", given.first_day, "YYYY-MM-DD", "The sign's first day, in UTC")->required();
    if (has_last) add_text("--to", given.last_day, "YYYY-MM-DD", "Its last day")->required();
  };

  about_sponsor("add", "Make a sponsor with one sign, and print its token");
  add_days(true);
  add_action("list", "List sponsors, with their signs and authors");
  about_sponsor("replace-token", "Print a new token, and end the old one");
  about_sponsor("remove", "Remove a sponsor, with its links and logos");
  about_sponsor("add-sign", "Give a sponsor another sign, or change a sign's last day");
  add_days(true);
  about_sponsor("remove-sign", "Take a sign down");
  add_days(false);
  add_action("logos", "List logos, the newest first");
  add_text("--save", given.folder, "DIR", "Also write each there, as ENGINE.webp");
  add_action("remove-logo", "Remove an engine's logo");
  add_text("engine", given.name, " ", "Its name")->required();
}

void Parser::add_named_action(CLI::App* parent, std::string& chosen, const std::string& name,
                              const std::string& summary) {
  current_ = parent->add_subcommand(name, summary)->fallthrough();
  current_->callback([&chosen, name] { chosen = name; });
}

void Parser::add_id(const std::string& what) {
  add_number(
      what, 1, kLargestId,
      [this](std::uint64_t id) { arguments.forum.id = static_cast<std::int64_t>(id); }, "Its id")
      ->required()
      ->option_text(" ");
}

void Parser::add_body() {
  CLI::Option* const typed = add_text("--body", arguments.forum.body, "TEXT", "The text");
  add_text("--body-file", arguments.forum.body_file, "FILE", "Or a file of it; - is standard input")
      ->excludes(typed);
}

void Parser::add_references() {
  ForumArguments& given = arguments.forum;
  add_text("--engine", given.engine, "NAME", "An engine that it is about");
  add_text("--game", given.game, "ID", "A game that it is about");
  add_text("--wasm-sha256", given.wasm_sha256, "HEX", "A module that it is about");
}

void Parser::add_new_thread() {
  add_text("--category", arguments.forum.category, kCategoryForm, "Where it goes")->required();
  add_text("--title", arguments.forum.title, "TEXT", "One line")->required();
  add_body();
  add_references();
}

void Parser::add_existing_key() {
  add_text("--key", arguments.entry.key, "FILE [author.key]", "The author key to sign with");
}

}  // namespace drydock::cli
