#include <format>

#include "drydock/aotc/sha256.h"
#include "drydock/server/forum.h"

namespace drydock::server {
namespace {

std::string last_lines(const Draft& draft, std::string_view pow) {
  return std::format("{}\n{}{}", sha256(draft.body),
                     draft.consent.empty() ? "" : "consent " + draft.consent + '\n', pow);
}

}  // namespace

std::string post_text(const Draft& draft, std::string_view pow) {
  return std::format(
      "tinyai-forum-post-1\n{}\n{}\n{}\n{}\n{}\n{}",
      draft.thread ? std::format("reply {}", *draft.thread) : "new " + draft.category, draft.title,
      draft.engine, draft.game, draft.wasm_sha256, last_lines(draft, pow));
}

std::string edit_text(std::int64_t post, std::int64_t edit, const Draft& draft,
                      std::string_view pow) {
  return std::format("tinyai-forum-edit-1\n{}\n{}\n{}\n{}", post, edit, draft.title,
                     last_lines(draft, pow));
}

std::string deletion_text(std::int64_t post) {
  return std::format("tinyai-forum-delete-1\n{}", post);
}

std::string report_text(std::int64_t post, std::string_view reason) {
  return std::format("tinyai-forum-report-1\n{}\n{}", post, reason);
}

std::string link_text(std::string_view code) {
  return std::format("tinyai-sponsor-link-1\n{}", code);
}

std::string unlink_text(std::string_view author, std::string_view since) {
  return std::format("tinyai-sponsor-unlink-1\n{}\n{}", author, since);
}

}  // namespace drydock::server
