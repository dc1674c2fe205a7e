#include "translate/parts.h"

#include <algorithm>
#include <format>
#include <functional>
#include <set>

namespace drydock {
namespace {

// About half a second of compiling, which makes starting the compilers a small share.
constexpr std::size_t kUsualSize = 24'000;

// Where a part ends depends on its last function, not on all the code before it. An edit then
// changes one part, and the others are found in the cache.
bool ends_part(const CFunction& last, std::size_t size) {
  const std::size_t chance = std::hash<std::string>()(last.name) % (kUsualSize / 2);
  return size > 2 * kUsualSize || (size > kUsualSize / 2 && chance < last.size);
}

PartSource source_of(const Translation& translation, const std::vector<std::size_t>& members) {
  std::set<std::size_t> needed(members.begin(), members.end());
  for (const std::size_t member : members)
    needed.insert_range(translation.functions[member].callees);
  PartSource source;
  for (const std::size_t index : needed) source.text += translation.functions[index].declaration();
  for (const std::size_t member : members) {
    const CFunction& function = translation.functions[member];
    source.text += std::format("{}HIDDEN {} __attribute__((alias(\"{}\")));\n", function.definition,
                               function.prototype(kQuickPrefix), function.name);
    source.part.size += function.size;
    source.part.largest_function = std::max(source.part.largest_function, function.size);
  }
  return source;
}

}  // namespace

std::vector<PartSource> divide(const Translation& translation) {
  std::vector<PartSource> sources{{{}, translation.support}};
  std::vector<std::size_t> members;
  std::size_t size = 0;
  for (std::size_t i = 0; i < translation.functions.size(); ++i) {
    const CFunction& function = translation.functions[i];
    if (function.definition.empty()) continue;
    members.push_back(i);
    size += function.size;
    if (!ends_part(function, size)) continue;
    sources.push_back(source_of(translation, members));
    members.clear();
    size = 0;
  }
  if (!members.empty()) sources.push_back(source_of(translation, members));
  return sources;
}

}  // namespace drydock
