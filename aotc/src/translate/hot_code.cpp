// Hot functions are static, so LLVM may inline, specialise and drop them. They also leave out their
// tests of call depth: each way in from outside, and each recursive call, passes a guard that asks
// once for the most that the calls below it can need. With less left, the guard calls the
// function's quick build, which tests every call.

#include "translate/hot_code.h"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <set>

namespace drydock {
namespace {

using Indices = std::set<std::size_t>;

// In WebAssembly instructions. The first takes about a second to optimise.
constexpr std::size_t kSizeToTakeWhole = 20'000;
constexpr std::size_t kMaxSize = 120'000;
// What is left out runs in its quick build, which is not much slower.
constexpr double kShareToCover = 0.995;
// With fewer counts than this, the engine did not think in training, and anything may be hot.
constexpr double kHeatToGoBy = 1e6;

Indices choose(const Translation& translation) {
  const std::vector<CFunction>& functions = translation.functions;
  std::vector<std::size_t> candidates;
  double total_heat = 0;
  std::size_t total_size = 0;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (functions[i].size == 0 || i == translation.entry) continue;
    candidates.push_back(i);
    total_heat += functions[i].facts.heat;
    total_size += functions[i].size;
  }
  const bool takes_all = total_size <= kSizeToTakeWhole || total_heat < kHeatToGoBy;

  std::ranges::stable_sort(candidates, std::greater(), [&](std::size_t i) {
    return functions[i].facts.heat / static_cast<double>(functions[i].size);
  });
  Indices hot;
  double covered = 0;
  std::size_t size = 0;
  for (const std::size_t i : candidates) {
    if (!takes_all && covered >= kShareToCover * total_heat) break;
    covered += functions[i].facts.heat;
    // A large function is worth the optimiser's time only on evidence.
    const bool is_a_gamble = total_heat < kHeatToGoBy && functions[i].size > kSizeToTakeWhole;
    if (is_a_gamble || size + functions[i].size > kMaxSize) continue;
    hot.insert(i);
    size += functions[i].size;
  }
  return hot;
}

// Every cycle of calls has one that goes to a function no earlier in the order.
Indices recursive_among(const Indices& hot, const std::vector<CFunction>& functions) {
  Indices recursive;
  for (const std::size_t caller : hot)
    for (const std::size_t callee : functions[caller].callees)
      if (callee >= caller && hot.contains(callee)) recursive.insert(callee);
  return recursive;
}

Indices entered_among(const Indices& hot, const std::vector<CFunction>& functions) {
  Indices entered;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (functions[i].is_root) entered.insert(i);
    if (!hot.contains(i)) entered.insert_range(functions[i].callees);
  }
  std::erase_if(entered, [&](std::size_t i) { return !hot.contains(i); });
  return entered;
}

std::string guard(const CFunction& function, std::uint64_t need) {
  const auto depth = std::ranges::count(function.arguments, ',') - 1;
  return std::format(
      "HIDDEN __attribute__((cold)) {0};\n"
      "INLINE {1} {{\n"
      "  if (UNLIKELY(a{2} < {3}u)) return {4}{5}({6});\n"
      "  return hot_{5}({6});\n"
      "}}\n",
      function.prototype(kQuickPrefix), function.prototype("guarded_"), depth, need, kQuickPrefix,
      function.name, function.arguments);
}

// It takes the place of the quick build's function of that name.
std::string entrance(const CFunction& function) {
  return std::format("HIDDEN {} {{ return guarded_{}({}); }}\n", function.prototype(""),
                     function.name, function.arguments);
}

}  // namespace

std::vector<PartSource> hot_parts(const Translation& translation) {
  const std::vector<CFunction>& functions = translation.functions;
  const Indices hot = choose(translation);
  if (hot.empty()) return {};
  const Indices recursive = recursive_among(hot, functions);
  const Indices entered = entered_among(hot, functions);

  PartSource source;
  source.settings = std::format("#define HOT_INITIAL_BYTES {}\n", translation.initial_memory_bytes);
  source.text =
      "#undef w2c_m_stop_too_deep\n#define w2c_m_stop_too_deep(_) __builtin_unreachable()\n";
  std::map<std::size_t, std::uint64_t> needs;
  Indices cold;
  for (const std::size_t i : hot) {
    const CFunction& function = functions[i];
    std::uint64_t below = 0;
    for (const std::size_t callee : function.callees) {
      if (!hot.contains(callee))
        cold.insert(callee);
      else if (!recursive.contains(callee))
        below = std::max(below, needs.at(callee));
    }
    needs[i] = function.facts.weight + below;
    source.text += std::format("static {};\n", function.prototype("hot_"));
    if (recursive.contains(i) || entered.contains(i)) source.text += guard(function, needs[i]);
    source.text += function.macro(recursive.contains(i) ? "guarded_" : "hot_");
  }
  for (const std::size_t i : cold) source.text += functions[i].declaration();

  for (const std::size_t i : hot) {
    const CFunction& function = functions[i];
    // Its own head must name the function itself, where its calls may name the guard.
    const std::size_t parameters = function.definition.find(',') + 1;
    source.text += std::format("static {} hot_{}({}", function.result_type, function.name,
                               std::string_view(function.definition).substr(parameters));
    if (entered.contains(i)) source.text += entrance(function);
    source.part.size += function.size;
    source.part.largest_function = std::max(source.part.largest_function, function.size);
  }
  return {source};
}

}  // namespace drydock
