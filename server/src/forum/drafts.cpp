#include "forum/drafts.h"

#include "drydock/contract/text.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr std::size_t kSha256Digits = 64;

bool is_public_game(Sql& sql, std::string_view id) {
  return sql.number(
             "SELECT 1 FROM games WHERE id = ?1 UNION ALL "
             "SELECT 1 FROM visits WHERE id = ?1 AND shared_at IS NOT NULL",
             {id}) != 0;
}

// Only what exists can be pointed at, so these fields carry no words past the rules.
Answer<Content> with_references(Sql& sql, const Draft& draft, Content content) {
  if (!draft.engine.empty()) {
    const auto engine = find_engine(sql, draft.engine);
    if (!engine) return refuse("invalid_reference", engine.error().message);
    content.engine = engine->id;
  }
  if (!draft.game.empty()) {
    if (!is_public_game(sql, draft.game))
      return refuse("invalid_reference", "No public game has the id " + in_quotes(draft.game));
    content.game = draft.game;
  }
  if (!draft.wasm_sha256.empty()) {
    const std::string digits = lower_case(draft.wasm_sha256);
    if (digits.size() != kSha256Digits || !is_made_of(digits, kDigits, "abcdef"))
      return refuse("invalid_reference", "wasmSha256 is not 64 hex digits");
    content.wasm_sha256 = digits;
  }
  return content;
}

}  // namespace

Answer<> check_category(std::string_view category) {
  if (std::ranges::contains(kCategories, category)) return {};
  return refuse("invalid_category", category.empty() ? "The category is missing"
                                                     : in_quotes(category) + " is not a category");
}

Answer<Content> content_of(Sql& sql, const TextRules& rules, const Draft& draft, bool has_title) {
  if (!has_title && !draft.title.empty())
    return refuse("bad_request", "Only the first post of a thread has a title");
  return (has_title ? rules.check_title(draft.title) : Answer<>())
      .and_then([&] { return rules.check_body(draft.body); })
      .and_then([&](std::string body) {
        Content content;
        if (has_title) content.title = draft.title;
        content.body = std::move(body);
        return with_references(sql, draft, std::move(content));
      });
}

}  // namespace drydock::server
