#include "translate/parts.h"

#include <algorithm>
#include <format>
#include <functional>
#include <ranges>
#include <set>

#include "drydock/contract/limits.h"

namespace drydock {
namespace {

// About half a second of compiling, which makes starting the compilers a small share.
constexpr std::size_t kUsualSize = 24'000;
// So that its limits, and a cheaper build if it needs one, are its own.
constexpr std::size_t kSizeToStandAlone = 12'000;
// Up to these, compiling a module takes about as long as starting the compilers does.
constexpr std::size_t kTinySize = 4'000;
constexpr std::size_t kTinySupportBytes = 256 * kKiB;

// The largest native frame for each function. One that cannot recur is on the stack only once.
std::vector<std::size_t> frame_allowances(const std::vector<CFunction>& functions) {
  constexpr std::size_t kBytesPerInstruction = 32;
  std::size_t spare = kDrydockSpareStackBytes;
  std::vector<bool> may_recur(functions.size());
  std::vector<std::size_t> allowances(functions.size());
  for (std::size_t i = 0; i < functions.size(); ++i) {
    const CFunction& function = functions[i];
    // Dispatchers come last, and imports and helpers have no name.
    may_recur[i] = std::ranges::any_of(function.callees, [&](std::size_t callee) {
      return callee >= i ? !functions[callee].name.empty() : bool{may_recur[callee]};
    });
    const std::size_t extra =
        may_recur[i] ? 0 : std::min(spare, function.size * kBytesPerInstruction);
    spare -= extra;
    allowances[i] = std::size_t{std::clamp(function.facts.weight, kFrameWeight, kMaxCallDepth)} *
                        kDrydockFrameBytesPerWeight +
                    extra;
  }
  return allowances;
}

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
  const std::vector<std::size_t> frames = frame_allowances(translation.functions);
  std::vector<PartSource> sources{{{}, translation.support}};
  std::vector<std::size_t> members;
  std::size_t size = 0;
  const auto end_part = [&] {
    if (members.empty()) return;
    sources.push_back(source_of(translation, members));
    sources.back().part.frame_bytes =
        std::ranges::min(members | std::views::transform([&](std::size_t i) { return frames[i]; }));
    members.clear();
    size = 0;
  };
  for (const auto& [i, function] : std::views::enumerate(translation.functions)) {
    if (function.definition.empty()) continue;
    if (function.size > kSizeToStandAlone) end_part();
    members.push_back(i);
    size += function.size;
    if (function.size > kSizeToStandAlone || ends_part(function, size)) end_part();
  }
  end_part();
  // A tiny module is one part.
  if (sources.size() == 2 && sources.back().part.size <= kTinySize &&
      translation.support.size() + translation.segments.size() <= kTinySupportBytes) {
    sources.back().text += translation.support;
    sources.erase(sources.begin());
  }
  return sources;
}

}  // namespace drydock
