#include "translate/hot_code.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

namespace drydock {
namespace {

// In WebAssembly instructions. The first takes about a second and a half to optimise.
constexpr std::size_t kSizeToTakeWhole = 20'000;
constexpr std::size_t kMaxSize = 120'000;
// What is left out runs in its quick build, which is not much slower.
constexpr double kShareToCover = 0.999;

std::set<std::size_t> choose(const std::vector<CFunction>& functions, const Heat& heat) {
  std::vector<std::size_t> candidates;
  double total_heat = 0;
  std::size_t total_size = 0;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (functions[i].size == 0) continue;
    candidates.push_back(i);
    total_heat += heat.at(functions[i].name);
    total_size += functions[i].size;
  }
  if (total_size <= kSizeToTakeWhole) return {candidates.begin(), candidates.end()};

  std::ranges::stable_sort(candidates, std::greater(), [&](std::size_t i) {
    return heat.at(functions[i].name) / static_cast<double>(functions[i].size);
  });
  std::set<std::size_t> hot;
  double covered = 0;
  std::size_t size = 0;
  for (const std::size_t i : candidates) {
    if (covered >= kShareToCover * total_heat) break;
    if (size + functions[i].size > kMaxSize) continue;
    hot.insert(i);
    size += functions[i].size;
    covered += heat.at(functions[i].name);
  }
  return hot;
}

// The way in from outside, which takes the place of the quick build's function of that name.
std::string entrance(const CFunction& function) {
  return std::format("HIDDEN {0} {1}({2}) {{ [[clang::noinline]] return hot_{1}({3}); }}\n",
                     function.result_type, function.name, function.parameters, function.arguments);
}

}  // namespace

std::vector<PartSource> hot_parts(const Translation& translation, const Heat& heat) {
  const std::vector<CFunction>& functions = translation.functions;
  const std::set<std::size_t> hot = choose(functions, heat);
  if (hot.empty()) return {};

  // Static functions are LLVM's to inline, specialise and drop.
  PartSource source = source_of(translation, {hot.begin(), hot.end()}, "static HOT", "hot_");
  std::set<std::size_t> entered;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (functions[i].is_root) entered.insert(i);
    if (!hot.contains(i)) entered.insert_range(functions[i].callees);
  }
  for (const std::size_t i : hot)
    if (entered.contains(i)) source.text += entrance(functions[i]);
  return {source};
}

}  // namespace drydock
