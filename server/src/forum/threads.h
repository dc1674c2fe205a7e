// Threads and posts, as the database holds them, and the changes that authors and operators share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/arena.h"

namespace drydock::server {

// What was written. All of it goes when a post is deleted.
struct Content {
  std::optional<std::string> title;
  std::optional<std::string> body;
  std::optional<Id> engine;
  std::optional<std::string> game;
  std::optional<std::string> wasm_sha256;
};

struct Post {
  Id id = 0;
  Id thread = 0;
  std::int64_t number = 0;
  // Empty for the operators.
  std::optional<Author> author;
  Time created_at;
  std::optional<Time> edited_at;
  std::int64_t edits = 0;
  // It waits for the operators to restore or delete it.
  bool is_hidden = false;
  Content content;

  bool is_deleted() const { return !content.body; }
  bool is_first() const { return number == 1; }
  bool is_by(const Author& one) const { return author && author->id == one.id; }
};

struct Thread {
  Id id = 0;
  std::string category;
  std::int64_t posts = 0;
  Id last_post = 0;
  Time last_post_at;
  bool is_locked = false;
  std::optional<Time> unanswered_since;
  // One of its posts is hidden.
  bool awaits_review = false;
  Post first;
};

// `rest` follows WHERE.
std::vector<Post> posts_where(Sql& sql, const std::string& rest, const Parameters& parameters = {});
std::vector<Thread> threads_where(Sql& sql, const std::string& rest, const Parameters& parameters);
Answer<Post> find_post(Sql& sql, Id id);
Answer<Thread> find_thread(Sql& sql, Id id);

bool is_forum_open(Sql& sql);
// Refuses a thread that is locked, full or hidden.
Answer<> check_thread_is_open(const Config& config, const Thread& thread);
// Refuses a post that is deleted or hidden.
Answer<> check_is_shown(const Post& post);
std::optional<Time> expiry_of(const Config& config, const Thread& thread);

// With no author, these are the operators'.
Id add_thread(const Moment& at, std::string_view category, std::optional<Id> author);
Post add_post(const Moment& at, Id thread, std::optional<Id> author, const Content& content);

// A first post that nobody else has answered cannot be deleted without its thread.
bool takes_thread_along(Sql& sql, const Post& post);
void erase_post(Sql& sql, const Post& post);
void erase_thread(Sql& sql, Id thread);
void expire_threads(const Moment& at);

}  // namespace drydock::server
