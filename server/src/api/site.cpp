#include "api/site.h"

#include <algorithm>
#include <format>

#include "drydock/aotc/sha256.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr std::size_t kMostSiteFileBytes = 48 * kMiB;
constexpr std::size_t kTagDigits = 20;

constexpr std::string_view kScript = "text/javascript; charset=utf-8";
constexpr std::string_view kPlainText = "text/plain; charset=utf-8";
constexpr auto kContentTypes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", kScript},
    {".mjs", kScript},
    {".json", "application/json"},
    {".webmanifest", "application/manifest+json"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".webp", "image/webp"},
    {".ico", "image/x-icon"},
    {".woff2", "font/woff2"},
    {".md", "text/markdown; charset=utf-8"},
    {".txt", kPlainText},
    {".cpp", kPlainText},
    {".h", kPlainText},
    {".zip", "application/zip"},
});

std::string_view content_type_of(const Path& name) {
  for (const auto& [extension, type] : kContentTypes)
    if (name.extension() == extension) return type;
  return "application/octet-stream";
}

// No step of it can go up, or to a hidden file.
bool is_plain_path(std::string_view path) {
  return path.starts_with('/') && !path.contains("/.") && !path.contains("//") &&
         is_made_of(path, kLowerCase, kUpperCase, kDigits, "/._-+@~");
}

// One page serves every game, engine, author, thread or round, and reads which from its address.
constexpr auto kPagesOfMany = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"g", "g.html"},
    {"e", "e.html"},
    {"a", "a.html"},
    {"forum", "thread.html"},
    {"rounds", "round.html"},
});

// The files that a path may mean, in order.
std::vector<std::string> files_for(const std::string& path) {
  if (const auto steps = split(path, '/');
      steps.size() == 3 && steps[0].empty() && !steps[2].empty())
    for (const auto& [folder, page] : kPagesOfMany)
      if (steps[1] == folder) return {std::string(page)};
  if (!is_plain_path(path)) return {};
  const std::string name = path.substr(1);
  if (path.ends_with('/')) return {name + "index.html"};
  return {name + ".html", name};
}

}  // namespace

std::optional<Reply> Site::find(const Request& request) {
  for (const std::string& name : files_for(request.path)) {
    auto reply = load(name);
    if (!reply) continue;
    if (request.header("If-None-Match").value_or("").contains(reply->headers["ETag"])) {
      reply->status = 304;
      reply->body = std::make_shared<const Body>("");
    }
    return reply;
  }
  // A page's address, but for its last slash.
  const std::string& path = request.path;
  const std::string meant = path.ends_with('/') ? path.substr(0, path.size() - 1) : path + '/';
  const auto is_page = [&](const std::string& name) {
    return name.ends_with(".html") && load(name);
  };
  // /g, /e and /a are no pages without a name.
  const bool lacks_name = meant.size() <= 2;
  if (lacks_name || !is_plain_path(meant) || std::ranges::none_of(files_for(meant), is_page))
    return {};
  Reply reply = text_reply("", kPlainText);
  reply.status = 308;
  reply.headers["Location"] = meant;
  return reply;
}

std::optional<Reply> Site::not_found_page() {
  auto reply = load("404.html");
  if (reply) reply->status = 404;
  return reply;
}

std::optional<Reply> Site::load(const std::string& name) {
  // With links followed, so that none leads out of the folder.
  std::error_code error;
  const Path root = canonical(folder_, error);
  const Path file = error ? Path() : canonical(root / name, error);
  if (error || !file.native().starts_with(root.native() + '/')) return {};
  const std::uintmax_t size = file_size(file, error);
  if (error || size > kMostSiteFileBytes) return {};

  const std::uint64_t stamp = last_write_time(file, error).time_since_epoch().count() + size;
  if (auto kept = files_.find(name, Time()); kept && kept->generation == stamp)
    return std::move(kept->reply);
  auto bytes = read_file(file, kMostSiteFileBytes);
  if (!bytes) return {};
  Reply reply = text_reply(std::move(*bytes), content_type_of(name));
  add_headers(name, reply);
  files_.keep(name, {reply, stamp, Time::max()}, Time());
  return reply;
}

void Site::add_headers(const std::string& name, Reply& reply) const {
  auto& headers = reply.headers;
  headers["ETag"] = std::format("W/\"{}\"", sha256(reply.body->plain()).substr(0, kTagDigits));
  // An asset's name has its hash in it.
  headers["Cache-Control"] =
      name.starts_with("assets/") ? "public, max-age=31536000, immutable" : "no-cache";
  headers["Cross-Origin-Opener-Policy"] = "same-origin";
  headers["Cross-Origin-Resource-Policy"] = "same-origin";
  headers["Referrer-Policy"] = "strict-origin-when-cross-origin";
  if (name == "forum.html" || name == "thread.html") headers["X-Robots-Tag"] = "noindex";

  std::string& policy = headers["Content-Security-Policy"] =
      "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors "
      "'none'";
  // A worker is held to the headers of its own script, and not to those of its page.
  if (name == "try.html" || name == "join.html" || reply.content_type == kScript) {
    policy += "; script-src 'self' 'wasm-unsafe-eval'";
    headers["Cross-Origin-Embedder-Policy"] = "require-corp";
  } else if ((name == "play.html" || name == "rounds.html" || name == "round.html") &&
             widget_origin_) {
    policy += std::format("; script-src 'self' {0}; frame-src {0}", *widget_origin_);
  }
}

}  // namespace drydock::server
