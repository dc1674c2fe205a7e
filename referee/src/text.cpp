#include "drydock/referee/text.h"

#include <algorithm>
#include <array>
#include <bit>

namespace drydock::referee {
namespace {

struct Character {
  char32_t code;
  std::size_t bytes;
};

// The first character of `text`, unless it is not valid UTF-8.
std::optional<Character> decode(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return Character{lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return std::nullopt;

  char32_t code = lead & (0x7FU >> bytes);
  for (const unsigned char next : text.substr(1, bytes - 1)) {
    if (std::countl_one(next) != 1) return std::nullopt;
    code = code << 6U | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 5> kLeastOfLength{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kLeastOfLength[bytes] || code > 0x10FFFF || surrogate) return std::nullopt;
  return Character{code, bytes};
}

struct CodeRange {
  char32_t first;
  char32_t last;
};

// What can steer a terminal, break a line or turn the direction of the text around it.
constexpr auto kControls = std::to_array<CodeRange>({
    {0x00, 0x1F},
    {0x7F, 0x9F},
    {0x061C, 0x061C},
    {0x200E, 0x200F},
    {0x2028, 0x202E},
    {0x2066, 0x2069},
});

bool is_control(char32_t code) {
  return std::ranges::any_of(
      kControls, [&](CodeRange range) { return code >= range.first && code <= range.last; });
}

bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

}  // namespace

std::string printable(std::string_view text, std::size_t limit) {
  std::string line;
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count == limit) return line + "...";
    const auto character = decode(text);
    if (character) {
      line += is_control(character->code) ? " " : text.substr(0, character->bytes);
    } else {
      line += "\uFFFD";
    }
    text.remove_prefix(character ? character->bytes : 1);
  }
  return line;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kMostBytes = 16;
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string quoted = "\"";
  for (const char letter : text.substr(0, kMostBytes)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
      quoted += letter;
    } else {
      quoted += {'\\', 'x', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  return quoted + (text.size() > kMostBytes ? "...\"" : "\"");
}

std::string latin1_to_utf8(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80) text += static_cast<char>(0xc0 | byte >> 6);
    text += static_cast<char>(byte >= 0x80 ? byte & 0xbf : byte);
  }
  return text;
}

std::string_view first_word(std::string_view text) {
  const auto* start = std::ranges::find_if_not(text, is_space);
  return {start, std::find_if(start, text.end(), is_space)};
}

std::vector<std::string_view> words_of(std::string_view text) {
  constexpr std::size_t kUsualWords = 32;
  std::vector<std::string_view> words;
  words.reserve(kUsualWords);
  for (auto word = first_word(text); !word.empty(); word = first_word(text)) {
    words.push_back(word);
    text = {word.end(), text.end()};
  }
  return words;
}

}  // namespace drydock::referee
