#include "forum/characters.h"

#include <format>
#include <ranges>

namespace drydock::server {
namespace {

constexpr char32_t kWordBreak = 0x200B;
constexpr char32_t kNonJoiner = 0x200C;
constexpr char32_t kJoiner = 0x200D;
// A selector and a joiner, and one more that a keyboard doubled.
constexpr std::size_t kMostInvisiblesTogether = 3;

// The flags of England, Scotland and Wales are the only emoji that are spelled in tag characters.
constexpr auto kTaggedFlags = std::to_array<TextView>({
    U"\U0001F3F4\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F",
    U"\U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F",
    U"\U0001F3F4\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F",
});

std::string character_at(TextView text, std::size_t place) {
  const TextView before = text.substr(0, place);
  return std::format("U+{:04X} at line {}, character {}", static_cast<std::uint32_t>(text[place]),
                     std::ranges::count(before, '\n') + 1, place - before.rfind('\n'));
}

bool is_selector(char32_t c) {
  const bool is_mongolian = is_between(c, 0x180B, 0x180F);
  return is_mongolian || is_between(c, 0xFE00, 0xFE0F) || is_between(c, 0xE0100, 0xE01EF);
}

// `before` and `after` are the nearest characters that are not invisible.
bool has_purpose(char32_t c, char32_t before, char32_t after) {
  constexpr TextView kKeycaps = U"0123456789#*";
  const auto can_be_shaped = [](char32_t one) { return !is_ascii(one) && !is_blank(one); };
  if (c == kJoiner || c == kNonJoiner) return can_be_shaped(before) || can_be_shaped(after);
  if (c == kWordBreak) return is_unspaced(before) || is_unspaced(after);
  return is_selector(c) && (can_be_shaped(before) || kKeycaps.contains(before));
}

TextView without_indent(TextView line) {
  return line.substr(std::min(line.size(), line.find_first_not_of(U" \t")));
}

// Three backticks, and perhaps the name of a language.
bool is_fence(TextView line) {
  constexpr TextView kFence = U"```";
  TextView rest = without_indent(line);
  if (!rest.starts_with(kFence)) return false;
  rest = without_indent(rest.substr(std::min(rest.size(), rest.find_first_not_of('`'))));
  const std::size_t end = std::min(rest.size(), rest.find_first_of(U"` \t"));
  return without_indent(rest.substr(end)).empty();
}

// The line under the source in an error of clang, GCC, rustc, Zig or Python.
bool is_underlining(TextView line) {
  const TextView rest = without_indent(line);
  const bool is_indented = rest.size() < line.size();
  return rest.contains(U"^~") || rest.contains(U"~^") ||
         (is_indented && (rest.starts_with('|') || rest.starts_with('^')));
}

}  // namespace

Answer<> check_controls(TextView text, std::string_view what) {
  for (const auto [place, c] : std::views::enumerate(text)) {
    if (is_control(c) && c != '\n' && c != '\t')
      return refuse("control_character", std::format("{} has the control character {}", what,
                                                     character_at(text, place)));
    if (is_between(c, 0x202A, 0x202E) || is_between(c, 0x2066, 0x2069))
      return refuse("bidi_control", std::format("{} has the direction control {}", what,
                                                character_at(text, place)));
  }
  return {};
}

Answer<> check_invisibles(TextView text, std::string_view what) {
  char32_t before = ' ';
  for (std::size_t place = 0, together = 0; place < text.size(); ++place) {
    const TextView rest = text.substr(place);
    if (!is_invisible(rest.front())) {
      before = rest.front();
      together = 0;
      for (const TextView flag : kTaggedFlags)
        if (rest.starts_with(flag)) place += flag.size() - 1;
      continue;
    }
    const auto* after = std::ranges::find_if_not(rest, is_invisible);
    if (++together > kMostInvisiblesTogether ||
        !has_purpose(rest.front(), before, after == rest.end() ? U' ' : *after))
      return refuse("invisible_character", std::format("{} has the invisible character {}", what,
                                                       character_at(text, place)));
  }
  return {};
}

Answer<> check_marks(TextView text, std::string_view what, std::int64_t most) {
  std::int64_t marks = 0;
  for (const auto [place, c] : std::views::enumerate(text)) {
    if (is_invisible(c)) continue;
    marks = is_stacking_mark(c) ? marks + 1 : 0;
    if (marks > most)
      return refuse("stacked_marks", std::format("{} has over {} marks on one character, with {}",
                                                 what, most, character_at(text, place)));
  }
  return {};
}

Answer<> check_repeats(TextView text, std::string_view what, std::int64_t most) {
  bool is_in_block = false;
  bool is_code = false;
  TextView exempt;
  char32_t last = 0;
  std::int64_t times = 0;
  for (const auto [place, c] : std::views::enumerate(text)) {
    if (place == 0 || text[place - 1] == '\n') {
      const TextView line = text.substr(place, text.find('\n', place) - place);
      if (is_fence(line)) is_in_block = !is_in_block;
      is_code = is_in_block && !is_fence(line);
      exempt = is_underlining(line) ? U" \t^~-_" : U" \t";
    }
    if (is_invisible(c)) continue;
    times = std::exchange(last, c) == c ? times + 1 : 1;
    if (times > most && !is_code && !exempt.contains(c))
      return refuse("repeated_character",
                    std::format("{} has one character over {} times in a row: {}", what, most,
                                character_at(text, place)));
  }
  return {};
}

}  // namespace drydock::server
