#include "forum/threads.h"

#include <format>

#include "drydock/server/forum.h"

namespace drydock::server {
namespace {

const std::string kAwaitsReview =
    "EXISTS (SELECT 1 FROM posts INDEXED BY posts_hidden WHERE thread = threads.id AND is_hidden)";

}  // namespace

std::vector<Post> posts_where(Sql& sql, const std::string& rest, const Parameters& parameters) {
  const std::string select = R"(
      SELECT id, thread, number, author, created_at, edited_at, edits, is_hidden,
        title, body, engine, game, wasm_sha256 FROM posts WHERE )";
  std::vector<Post> posts;
  sql.each(select + rest, parameters, [&](Row row) {
    Post& p = posts.emplace_back();
    Content& c = p.content;
    std::optional<Id> author;
    row.read(p.id, p.thread, p.number, author, p.created_at, p.edited_at, p.edits, p.is_hidden,
             c.title, c.body, c.engine, c.game, c.wasm_sha256);
    if (author) p.author = authors_where(sql, "id = ?", {author}).at(0);
  });
  return posts;
}

std::vector<Thread> threads_where(Sql& sql, const std::string& rest, const Parameters& parameters) {
  const std::string select =
      "SELECT id, category, posts, last_post, last_post_at, is_locked, unanswered_since, " +
      kAwaitsReview + " FROM threads WHERE ";
  std::vector<Thread> threads;
  sql.each(select + rest, parameters, [&](Row row) {
    Thread& t = threads.emplace_back();
    row.read(t.id, t.category, t.posts, t.last_post, t.last_post_at, t.is_locked,
             t.unanswered_since, t.awaits_review);
    t.first = posts_where(sql, "thread = ? ORDER BY id LIMIT 1", {t.id}).at(0);
  });
  return threads;
}

Answer<Post> find_post(Sql& sql, Id id) {
  std::vector<Post> found = posts_where(sql, "id = ?", {id});
  if (found.empty()) return refuse("not_found", std::format("There is no post {}", id));
  return std::move(found.front());
}

Answer<Thread> find_thread(Sql& sql, Id id) {
  std::vector<Thread> found = threads_where(sql, "id = ?", {id});
  if (found.empty()) return refuse("not_found", std::format("There is no thread {}", id));
  return std::move(found.front());
}

bool is_forum_open(Sql& sql) { return sql.number("SELECT is_closed FROM forum") == 0; }

Answer<> check_thread_is_open(const Config& config, const Thread& thread) {
  if (thread.is_locked) return refuse("thread_locked", "The operators have closed this thread");
  if (thread.first.is_hidden)
    return refuse("thread_locked", "This thread is hidden until the operators review it");
  if (thread.posts >= config.forum_thread_posts)
    return refuse("thread_locked",
                  std::format("A thread closes at {} posts", config.forum_thread_posts));
  return {};
}

Answer<> check_is_shown(const Post& post) {
  if (post.is_deleted()) return refuse("post_deleted", std::format("Post {} is deleted", post.id));
  if (post.is_hidden)
    return refuse("post_under_review",
                  std::format("Post {} is hidden until the operators review it", post.id));
  return {};
}

std::optional<Time> expiry_of(const Config& config, const Thread& thread) {
  if (!thread.unanswered_since || thread.awaits_review) return {};
  return *thread.unanswered_since + std::chrono::days(config.forum_expiry_days);
}

Id add_thread(const Moment& at, std::string_view category, std::optional<Id> author) {
  return at.sql.number(
      "INSERT INTO threads (category, unanswered_since) VALUES (?, ?) RETURNING id",
      {category, author ? std::optional(at.now) : std::nullopt});
}

Post add_post(const Moment& at, Id thread, std::optional<Id> author, const Content& content) {
  const auto& [title, body, engine, game, wasm_sha256] = content;
  const Id id = at.sql.number(
      R"(INSERT INTO posts (thread, number, author, consent, created_at,
           title, body, engine, game, wasm_sha256)
         SELECT id, posts + 1, ?, ?, ?, ?, ?, ?, ?, ? FROM threads WHERE id = ? RETURNING id)",
      {author, author ? std::optional(kConsent) : std::nullopt, at.now, title, body, engine, game,
       wasm_sha256, thread});
  at.sql.run(
      R"(UPDATE threads SET posts = posts + 1, last_post = ?1, last_post_at = ?2, unanswered_since =
           iif(?3 IS (SELECT author FROM posts WHERE thread = ?4 ORDER BY id LIMIT 1),
               unanswered_since, NULL)
         WHERE id = ?4)",
      {id, at.now, author, thread});
  return find_post(at.sql, id).value();
}

bool takes_thread_along(Sql& sql, const Post& post) {
  return post.is_first() &&
         sql.number("SELECT 1 FROM posts WHERE thread = ? AND author IS NOT ? LIMIT 1",
                    {post.thread, post.author.transform(id_of)}) == 0;
}

void erase_post(Sql& sql, const Post& post) {
  sql.run("DELETE FROM reports WHERE post = ?", {post.id});
  sql.run(
      "UPDATE posts SET (title, body, engine, game, wasm_sha256, is_hidden) = "
      "(NULL, NULL, NULL, NULL, NULL, FALSE) WHERE id = ?",
      {post.id});
}

void erase_thread(Sql& sql, Id thread) { sql.run("DELETE FROM threads WHERE id = ?", {thread}); }

void expire_threads(const Moment& at) {
  at.sql.run("DELETE FROM threads WHERE unanswered_since <= ? AND NOT " + kAwaitsReview,
             {at.now - std::chrono::days(at.config.forum_expiry_days)});
}

}  // namespace drydock::server
