// utf8proc, on strings of code points.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace drydock::server {

using Text = std::u32string;
using TextView = std::u32string_view;

// Empty for what is not UTF-8.
std::optional<Text> from_utf8(std::string_view bytes);
std::string to_utf8(TextView text);

// The form in which texts are compared: NFKC in one case, with nothing invisible, and with one
// space between words.
Text folded(TextView text);

inline bool is_between(char32_t c, char32_t first, char32_t last) {
  return c >= first && c <= last;
}
inline bool is_ascii(char32_t c) { return c < 0x80; }

// Line breaks and tabs are both.
bool is_control(char32_t c);
bool is_blank(char32_t c);
// It has no shape and no width: a joiner, a selector, a direction mark, a tag, a filler.
bool is_invisible(char32_t c);
// It is drawn over or under the character before it.
bool is_stacking_mark(char32_t c);
// A letter, a digit or a mark.
bool is_part_of_word(char32_t c);
// Its script puts no spaces between words.
bool is_unspaced(char32_t c);

}  // namespace drydock::server
