#include "forum/drafts.h"
#include "operators/action.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr std::string_view kForumHint =
    "`drydock forum list` and `drydock forum read` show the ids.";

Told act_on_post(const Arena& arena, Id id, const std::function<Json(Sql&, const Post&)>& action) {
  return act_on(arena, kForumHint, [&](const Moment& at) {
    return find_post(at.sql, id).and_then([&](const Post& post) -> Answer<Json> {
      if (post.is_deleted()) return std::unexpected(check_is_shown(post).error());
      return action(at.sql, post);
    });
  });
}

Told act_on_thread(const Arena& arena, Id id, const std::function<Json(Sql&)>& action) {
  return act_on(arena, kForumHint, [&](const Moment& at) {
    return find_thread(at.sql, id).transform([&](const Thread&) { return action(at.sql); });
  });
}

// Adds the post to `message` too. Its lines are set in, so that none can pass for the list's own.
Json case_json(Sql& sql, const Post& post, std::string& message) {
  const Content& content = post.content;
  const std::string author = post.author ? post.author->name : "the operators";
  message += std::format("\n\nPost {} in thread {}, by {}{}", post.id, post.thread, author,
                         post.is_hidden ? ", hidden" : "");
  Json reports = Json::array();
  for (const auto& [name, reason] : sql.all<std::string, std::string>(
           "SELECT name, reason FROM reports JOIN authors ON id = author "
           "WHERE post = ? AND network IS NOT NULL ORDER BY name",
           {post.id})) {
    reports.push_back({{"author", name}, {"reason", reason}});
    message += std::format("\n  Reported by {}: {}", name, reason);
  }
  for (const std::string& line :
       split((content.title ? *content.title + "\n\n" : "") + *content.body, '\n'))
    message += "\n  | " + line;
  return {{"id", post.id},
          {"thread", post.thread},
          {"author", author},
          {"hidden", post.is_hidden},
          {"reports", std::move(reports)},
          {"untrusted",
           {{"title", content.title ? Json(*content.title) : Json()}, {"body", *content.body}}}};
}

std::string post_named(const Post& post) {
  return std::format("Post {}, by {} in thread {},", post.id,
                     post.author ? post.author->name : "the operators", post.thread);
}

}  // namespace

Told ForumAdmin::publish(const Draft& draft) const {
  return act_on(arena_, kForumHint, [&](const Moment& at) {
    const WordList no_words;
    return (draft.thread ? find_thread(at.sql, *draft.thread).transform([](const Thread&) {})
                         : check_category(draft.category))
        .and_then([&] { return content_of(at.sql, {at.config, no_words}, draft, !draft.thread); })
        .transform([&](const Content& content) {
          const Post post = add_post(
              at, draft.thread ? *draft.thread : add_thread(at, draft.category, {}), {}, content);
          return Json{{"message", std::format("Post {} is in thread {}.", post.id, post.thread)},
                      {"thread", post.thread},
                      {"post", post.id}};
        });
  });
}

Told ForumAdmin::review() const {
  return arena_.read([](const Moment& at) {
    const std::vector<Post> posts = posts_where(
        at.sql,
        "id IN (SELECT id FROM posts WHERE is_hidden UNION "
        "SELECT post FROM reports WHERE network IS NOT NULL) ORDER BY is_hidden DESC, id");
    std::string message = std::format("Posts to review: {}.", posts.size());
    Json cases = Json::array();
    for (const Post& post : posts) cases.push_back(case_json(at.sql, post, message));
    return Json{{"message", message}, {"posts", std::move(cases)}};
  });
}

Told ForumAdmin::hide(Id post) const {
  return act_on_post(arena_, post, [&](Sql& sql, const Post& found) {
    sql.run("UPDATE posts SET is_hidden = TRUE WHERE id = ?", {post});
    return saying(std::format("{} is hidden, until you restore or delete it.", post_named(found)));
  });
}

Told ForumAdmin::restore(Id post) const {
  return act_on_post(arena_, post, [&](Sql& sql, const Post&) {
    sql.run("UPDATE posts SET is_hidden = FALSE WHERE id = ?", {post});
    sql.run("UPDATE reports SET network = NULL WHERE post = ?", {post});
    return saying(std::format("Post {} is shown, and its reports are dismissed.", post));
  });
}

Told ForumAdmin::delete_post(Id post) const {
  Told told = act_on_post(arena_, post, [](Sql& sql, const Post& found) {
    const bool is_whole = takes_thread_along(sql, found);
    is_whole ? erase_thread(sql, found.thread) : erase_post(sql, found);
    return saying(
        std::format("{} is deleted{}.", post_named(found), is_whole ? ", with its thread" : ""));
  });
  arena_.store->empty_log();
  return told;
}

Told ForumAdmin::delete_thread(Id thread) const {
  Told told = act_on_thread(arena_, thread, [&](Sql& sql) {
    erase_thread(sql, thread);
    return saying(std::format("Thread {} is deleted, with all its posts.", thread));
  });
  arena_.store->empty_log();
  return told;
}

Told ForumAdmin::set_locked(Id thread, bool is_locked) const {
  return act_on_thread(arena_, thread, [&](Sql& sql) {
    sql.run("UPDATE threads SET is_locked = ? WHERE id = ?", {is_locked, thread});
    return saying(std::format("Thread {} is {}locked.", thread, is_locked ? "" : "not "));
  });
}

Told ForumAdmin::set_closed(bool is_closed) const {
  return act_on(arena_, kForumHint, [&](const Moment& at) {
    at.sql.run("UPDATE forum SET is_closed = ?", {is_closed});
    return saying(is_closed ? "Posting is closed. Reading, deleting and reporting go on."
                            : "Posting is open.");
  });
}

}  // namespace drydock::server
