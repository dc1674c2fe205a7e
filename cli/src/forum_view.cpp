#include "forum_view.h"

#include <format>
#include <ranges>

namespace drydock::cli {
namespace {

std::string minute_at(const Json& json, const std::string& pointer) {
  std::string time = text_at(json, pointer);
  std::ranges::replace(time, 'T', ' ');
  return time.substr(0, time.rfind(':'));
}

bool is_set(const Json& json, const char* field) {
  return json.contains(field) && json[field] == true;
}

std::string writer_of(const Json& writing) {
  if (is_set(writing, "operator")) return "OPERATOR";
  return text_at(writing, "/author") + (is_set(writing, "authorVerified") ? " (Verified)" : "");
}

std::string state_of(const Json& writing) {
  return std::format("[{}]", text_at(writing, "/state"));
}

void show_heading(const Console& console, const Json& thread) {
  const std::string title = text_at(thread, "/untrusted/title");
  const std::string expiry = minute_at(thread, "/expiresAt");
  const std::int64_t posts = number_at(thread, "/posts");
  console.line(std::format("{:>5}  {}", number_at(thread, "/id"),
                           title.empty() ? state_of(thread) : console.styled(Style::Bold, title)));
  console.line(console.styled(
      Style::Faint,
      std::format("       {}, by {}, {} post{}, the last at {} UTC{}{}",
                  text_at(thread, "/category"), writer_of(thread), posts, posts == 1 ? "" : "s",
                  minute_at(thread, "/lastPostAt"), is_set(thread, "locked") ? ", locked" : "",
                  expiry.empty() ? "" : ", expires " + expiry)));
}

void show_post(const Console& console, const Json& post) {
  console.line();
  console.line(
      console.styled(Style::Bold, std::format("Post {}, by {}, {} UTC{}", number_at(post, "/id"),
                                              writer_of(post), minute_at(post, "/createdAt"),
                                              number_at(post, "/edits") == 0 ? "" : ", edited")));
  const auto place = "/untrusted/body"_json_pointer;
  if (!post.contains(place) || !post[place].is_string()) {
    console.line("  " + state_of(post));
    return;
  }
  std::string body;
  for (const char c : post[place].get<std::string>()) body += c == '\t' ? "    " : std::string{c};
  std::string lines = harmless(body);
  if (!lines.empty()) lines.pop_back();
  for (const auto line : std::views::split(lines, '\n'))
    console.line(console.styled(Style::Faint, "  | ") + std::string(std::string_view(line)));
  for (const std::string field : {"engine", "game", "wasmSha256"})
    if (const std::string value = text_at(post, "/untrusted/" + field); !value.empty())
      console.line(std::format("  {}: {}", field, value));
}

}  // namespace

std::int64_t number_at(const Json& json, const std::string& pointer) {
  const Json::json_pointer place(pointer);
  return json.contains(place) && json[place].is_number_integer() ? json[place].get<std::int64_t>()
                                                                 : 0;
}

void show_threads(const Console& console, const Json& page) {
  const Json threads = page.value("threads", Json());
  for (const Json& thread : threads) show_heading(console, thread);
  if (threads.empty()) console.line("There are no threads.");
  if (const std::string next = text_at(page, "/next"); !next.empty())
    console.line(std::format("There are more, with --before {}.", next));
}

void show_thread(const Console& console, const Json& page) {
  show_heading(console, page.value("thread", Json()));
  for (const Json& post : page.value("posts", Json())) show_post(console, post);
}

}  // namespace drydock::cli
