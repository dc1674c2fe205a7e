#include "forum/text_rules.h"

#include <format>

#include "drydock/aotc/sha256.h"
#include "drydock/contract/text.h"
#include "forum/addresses.h"
#include "forum/characters.h"
#include "words.h"

namespace drydock::server {
namespace {

struct Field {
  std::string_view name;
  Code required;
  Code too_long;
  std::int64_t most_characters;
};

Answer<> check_wording(const TextRules& rules, TextView text, std::string_view what) {
  const Text plain = folded(text);
  if (const auto word = rules.words.find_in(plain))
    return refuse("banned_word",
                  std::format("{} has {}, which is on the word list", what, in_quotes(*word)));
  const std::string& own_url = rules.config.public_url;
  if (const auto url = external_address_in(to_utf8(plain), own_url.empty() ? "" : host_of(own_url)))
    return refuse("external_url", std::format("{} has the address {}", what, in_quotes(*url)));
  return {};
}

// Words come before invisible characters, so that one which they split is refused as a word.
Answer<> check_field(const TextRules& rules, const Field& field, std::string_view bytes) {
  const std::string_view what = field.name;
  const auto text = from_utf8(bytes);
  if (!text) return refuse("bad_request", std::format("{} is not UTF-8", what));
  if (std::ranges::all_of(
          *text, [](char32_t c) { return is_blank(c) || is_invisible(c) || is_stacking_mark(c); }))
    return refuse(field.required, std::format("{} has no visible character", what));
  if (std::ssize(*text) > field.most_characters)
    return refuse(field.too_long, std::format("{} has {} characters, and may have {}", what,
                                              text->size(), field.most_characters));
  return check_controls(*text, what)
      .and_then([&] { return check_wording(rules, *text, what); })
      .and_then([&] { return check_invisibles(*text, what); })
      .and_then([&] { return check_marks(*text, what, rules.config.forum_stacked_marks); })
      .and_then([&] { return check_repeats(*text, what, rules.config.forum_repeats); });
}

}  // namespace

Answer<> TextRules::check_title(std::string_view title) const {
  return check_field(
             *this,
             {"The title", "title_required", "title_too_long", config.forum_title_characters},
             title)
      .and_then([&]() -> Answer<> {
        if (!title.contains('\n')) return {};
        return refuse("control_character", "The title has a line break");
      });
}

Answer<std::string> TextRules::check_body(std::string_view body) const {
  std::string kept;
  for (const auto [place, c] : std::views::enumerate(body))
    if (!body.substr(place).starts_with("\r\n")) kept += c;
  return check_field(*this,
                     {"The body", "body_required", "body_too_long", config.forum_body_characters},
                     kept)
      .and_then([&]() -> Answer<std::string> {
        const auto lines = std::ranges::count(kept, '\n') + (kept.ends_with('\n') ? 0 : 1);
        if (lines <= config.forum_body_lines) return kept;
        return refuse("body_too_long", std::format("The body has {} lines, and may have {}", lines,
                                                   config.forum_body_lines));
      });
}

std::string fingerprint_of(std::string_view body) {
  return sha256(to_utf8(folded(from_utf8(body).value())));
}

}  // namespace drydock::server
