// Reading and showing text that strangers wrote.
#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace drydock::referee {

inline constexpr std::size_t kMaxNameCharacters = 64;
inline constexpr std::size_t kMaxMessageCharacters = 400;

// One line of valid UTF-8. Control characters become spaces, stray bytes become U+FFFD, and what
// follows the first `limit` characters becomes "...".
std::string printable(std::string_view text, std::size_t limit = kMaxNameCharacters);

// The first bytes of `text` in double quotes, with all but plain ASCII written as \xNN.
std::string quote(std::string_view text);

// Splits at runs of white space.
std::vector<std::string_view> words_of(std::string_view text);

// Digits alone, with a value from 0 to `most`.
template <typename Integer>
std::optional<Integer> parse_count(std::string_view text, Integer most) {
  if (text.starts_with('-')) return std::nullopt;
  Integer value{};
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  if (error != std::errc{} || stop != end || value > most) return std::nullopt;
  return value;
}

}  // namespace drydock::referee
