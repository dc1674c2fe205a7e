#include "forum/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <format>
#include <memory>
#include <ranges>

#include "drydock/server/forum.h"
#include "drydock/system/saved_text.h"

namespace drydock::server {
namespace {

using Span = std::pair<char32_t, char32_t>;

// Kept for invisible characters to come, so utf8proc has nothing on them.
constexpr auto kReservedInvisibles =
    std::to_array<Span>({{0x2065, 0x2065}, {0xFFF0, 0xFFF8}, {0xE0000, 0xE0FFF}});
// Signs that span the digits after them, as in Arabic. They are format characters, but are drawn.
constexpr auto kSpanningSigns = std::to_array<Span>(
    {{0x600, 0x605}, {0x6DD, 0x6DD}, {0x70F, 0x70F}, {0x890, 0x891}, {0x8E2, 0x8E2}});
// Thai, Lao and Tibetan; Myanmar; Khmer; then kana and Han. Korean joins its particles to a word.
constexpr auto kUnspacedScripts = std::to_array<Span>({{0xE00, 0xFFF},
                                                       {0x1000, 0x109F},
                                                       {0x1780, 0x17FF},
                                                       {0x2E80, 0x9FFF},
                                                       {0xAC00, 0xD7AF},
                                                       {0xF900, 0xFAFF},
                                                       {0x20000, 0x3FFFF}});

bool is_in(char32_t c, const auto& spans) {
  return std::ranges::any_of(spans,
                             [&](Span span) { return is_between(c, span.first, span.second); });
}

const utf8proc_property_t& property_of(char32_t c) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(c));
}

bool has_category(char32_t c, auto... categories) {
  return ((property_of(c).category == categories) || ...);
}

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

}  // namespace

std::optional<Text> from_utf8(std::string_view bytes) {
  Text text;
  while (!bytes.empty()) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(bytes_of(bytes), std::ssize(bytes), &code);
    if (length < 0) return {};
    text += static_cast<char32_t>(code);
    bytes.remove_prefix(length);
  }
  return text;
}

std::string to_utf8(TextView text) {
  std::string bytes;
  for (const char32_t c : text) {
    std::array<utf8proc_uint8_t, 4> encoded{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(c), encoded.data());
    bytes.append(encoded.begin(), encoded.begin() + length);
  }
  return bytes;
}

Text folded(TextView text) {
  Text visible(text);
  std::erase_if(visible, is_invisible);
  const std::string bytes = to_utf8(visible);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t length = utf8proc_map(
      bytes_of(bytes), std::ssize(bytes), &mapped,
      static_cast<utf8proc_option_t>(  // NOLINT(clang-analyzer-optin.core.EnumCastOutOfRange)
          UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
  if (length < 0) throw std::runtime_error(utf8proc_errmsg(length));

  Text plain;
  for (const char32_t c :
       from_utf8({reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(length)})
           .value()) {
    // An accent that no letter has taken in is decoration, such as a stroke through a word.
    if (is_between(c, 0x300, 0x36F)) continue;
    if (!is_blank(c))
      plain += c;
    else if (!plain.empty() && !plain.ends_with(' '))
      plain += ' ';
  }
  if (plain.ends_with(' ')) plain.pop_back();
  return plain;
}

bool is_control(char32_t c) {
  return has_category(c, UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_ZL, UTF8PROC_CATEGORY_ZP);
}

bool is_blank(char32_t c) {
  constexpr char32_t kEmptyBraille = 0x2800;
  return is_between(c, '\t', '\r') || c == kEmptyBraille || has_category(c, UTF8PROC_CATEGORY_ZS);
}

bool is_invisible(char32_t c) {
  return property_of(c).ignorable || is_in(c, kReservedInvisibles) ||
         (has_category(c, UTF8PROC_CATEGORY_CF) && !is_in(c, kSpanningSigns));
}

bool is_stacking_mark(char32_t c) {
  return has_category(c, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}

bool is_part_of_word(char32_t c) {
  const auto category = property_of(c).category;
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

bool is_unspaced(char32_t c) { return is_in(c, kUnspacedScripts); }

Result<std::string> saved_text(std::string_view bytes, std::string_view what) {
  bytes = without_byte_order_mark(bytes);
  for (const auto& [index, line] : std::views::enumerate(std::views::split(bytes, '\n')))
    // UTF-16 is full of zero bytes.
    if (const std::string_view part(line); part.contains('\0') || !from_utf8(part))
      return failure("bad_text", std::format("{} is not UTF-8, at line {}", what, index + 1),
                     "Save it as UTF-8.");
  return std::string(bytes);
}

}  // namespace drydock::server
