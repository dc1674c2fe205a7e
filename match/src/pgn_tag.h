#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace drydock::match {

struct Tag {
  std::string_view name;
  std::string value;
};

// Takes [Name "value"] off the front of `text`, with the blanks after it.
inline std::optional<Tag> take_tag(std::string_view& text) {
  const std::size_t open = text.find('"');
  const std::size_t first = text.find_first_not_of(' ', 1);
  if (!text.starts_with('[') || open == std::string_view::npos) return {};
  Tag tag{text.substr(first, text.find_first_of(" \t\"", first) - first), ""};
  for (std::size_t at = open + 1; at < text.size() && text[at] != '\n'; ++at) {
    // Many programs do not escape a quote, so only one before the bracket ends the value.
    const std::size_t next =
        text[at] == '"' ? text.find_first_not_of(' ', at + 1) : std::string_view::npos;
    if (next != std::string_view::npos && text[next] == ']') {
      text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n", next + 1)));
      return tag;
    }
    if (text.substr(at, 2) == "\\\"" || text.substr(at, 2) == "\\\\") ++at;
    tag.value += text[at];
  }
  return {};
}

}  // namespace drydock::match
