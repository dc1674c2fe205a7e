// drydock forum: an author's side of the forum.

#include <format>

#include "credentials.h"
#include "drafts.h"
#include "forum_view.h"

namespace drydock::cli {
namespace {

using server::AuthorKey;
using server::Client;
using server::Draft;

Result<Json> list_threads(const Client& arena, const ForumArguments& given) {
  std::string path = "/api/forum/threads?category=" + given.category;
  if (given.limit) path += std::format("&limit={}", *given.limit);
  if (given.before) path += std::format("&before={}", *given.before);
  return arena.get(path);
}

// As one page with all of its posts.
Result<Json> read_thread(const Client& arena, std::int64_t thread) {
  Json posts = Json::array();
  for (std::int64_t after = 0;;) {
    auto page = arena.get(std::format("/api/forum/threads/{}?after={}", thread, after));
    if (!page) return page;
    for (Json& post : (*page)["posts"]) posts.push_back(std::move(post));
    const std::int64_t next = number_at(*page, "/next");
    if (next <= std::exchange(after, next)) {
      (*page)["posts"] = std::move(posts);
      return page;
    }
  }
}

Json fields_of(const Draft& draft) {
  Json fields{{"body", draft.body}, {"consent", draft.consent}};
  for (const auto& [name, value] : {std::pair("category", draft.category),
                                    {"title", draft.title},
                                    {"engine", draft.engine},
                                    {"game", draft.game},
                                    {"wasmSha256", draft.wasm_sha256}})
    if (!value.empty()) fields[name] = value;
  return fields;
}

Result<Json> send_draft(const Client& arena, const AuthorKey& key, const ForumArguments& given,
                        const Draft& draft) {
  const auto send = [&](const std::string& path, const auto& text_with) {
    return proof_of_work(arena, false).and_then([&](const std::string& pow) {
      return arena.send(
          "POST", path,
          {{server::kPowHeader, pow}, {server::kAuthorHeader, key.sign(text_with(pow))}},
          fields_of(draft));
    });
  };
  if (given.action != "edit")
    return send(draft.thread ? std::format("/api/forum/threads/{}/posts", *draft.thread)
                             : "/api/forum/threads",
                std::bind_front(server::post_text, draft));
  const std::string post = std::format("/api/forum/posts/{}", given.id);
  return arena.get(post).and_then([&](const Json& page) {
    return send(post + "/edit", std::bind_front(server::edit_text, given.id,
                                                number_at(page, "/post/edits") + 1, draft));
  });
}

Result<Json> write_as(const Client& arena, const AuthorKey& key, const ForumArguments& given) {
  const std::string post = std::format("/api/forum/posts/{}", given.id);
  if (given.action == "delete")
    return arena.send("DELETE", post,
                      {{server::kAuthorHeader, key.sign(server::deletion_text(given.id))}},
                      nullptr);
  if (given.action == "report")
    return arena.send(
        "POST", post + "/report",
        {{server::kAuthorHeader, key.sign(server::report_text(given.id, given.reason))}},
        {{"reason", given.reason}});
  if (!given.consents)
    return failure("consent_required", "Every post needs your confirmation",
                   "Add --consent if it is not trolling, advertising or solicitation.");
  return draft_of(given).and_then(
      [&](const Draft& draft) { return send_draft(arena, key, given, draft); });
}

Result<Json> ask_forum(const Client& arena, const Arguments& arguments) {
  const ForumArguments& given = arguments.forum;
  if (given.action == "list") return list_threads(arena, given);
  if (given.action == "read") return read_thread(arena, given.id);
  return existing_key(arguments).and_then(
      [&](const AuthorKey& key) { return write_as(arena, key, given); });
}

std::string deed_of(const Client& arena, const ForumArguments& given, const Json& reply) {
  if (given.action == "delete")
    return std::format("Post {} is deleted{}.", given.id,
                       reply.value("threadDeleted", Json()) == true ? ", with its thread" : "");
  if (given.action == "report")
    return std::format("Post {} is reported{}.", given.id,
                       reply.value("hidden", Json()) == true ? ", and is now hidden" : "");
  return std::format("Post {} is at {}/forum/{}", number_at(reply, "/post/id"), arena.url(),
                     number_at(reply, "/thread/id"));
}

}  // namespace

Result<> forum(const Arguments& arguments, const Console& console) {
  const ForumArguments& given = arguments.forum;
  return Client::to(arguments.entry.server).and_then([&](const Client& arena) {
    return ask_forum(arena, arguments).transform([&](Json reply) {
      if (given.action == "list")
        show_threads(console, reply);
      else if (given.action == "read")
        show_thread(console, reply);
      else
        console.line(deed_of(arena, given, reply));
      reply["ok"] = true;
      console.json(reply);
    });
  });
}

}  // namespace drydock::cli
