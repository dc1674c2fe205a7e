#include "forum/word_list.h"

#include <algorithm>
#include <ranges>

#include "drydock/contract/limits.h"
#include "drydock/server/forum.h"
#include "drydock/system/file.h"

namespace drydock::server {
namespace {

constexpr std::size_t kMostListBytes = 4 * kMiB;

bool is_inside_word(TextView text, std::size_t place) {
  const auto binds = [](char32_t c) { return is_part_of_word(c) && !is_unspaced(c); };
  return place > 0 && place < text.size() && binds(text[place - 1]) && binds(text[place]);
}

}  // namespace

Result<WordList> WordList::load(const std::string& path) {
  if (path.empty()) return {};
  const std::string name = "The word list " + shown(path);
  return read_file(path, kMostListBytes)
      .and_then([&](const std::string& bytes) -> Result<std::string> {
        if (bytes.size() <= kMostListBytes) return saved_text(bytes, name);
        return failure("bad_config", name + " is over 4 MiB", "Check forumWordsFile.");
      })
      .transform([](std::string text) {
        WordList list;
        std::ranges::replace(text, '\r', '\n');
        for (const auto line : std::views::split(text, '\n'))
          if (Text entry = folded(from_utf8(std::string_view(line)).value());
              !entry.empty() && !entry.starts_with('#'))
            list.entries_.insert(std::move(entry));
        return list;
      });
}

std::optional<std::string> WordList::find_in(TextView text) const {
  for (std::size_t start = 0; start < text.size(); ++start) {
    if (is_inside_word(text, start)) continue;
    // It grows for as long as some entry starts with it.
    for (std::size_t end = start + 1; end <= text.size(); ++end) {
      const TextView piece = text.substr(start, end - start);
      const auto entry = entries_.lower_bound(piece);
      if (entry == entries_.end() || !entry->starts_with(piece)) break;
      if (*entry == piece && !is_inside_word(text, end)) return to_utf8(piece);
    }
  }
  return {};
}

}  // namespace drydock::server
