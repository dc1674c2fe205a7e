#include "profile_report.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "drydock/referee/json.h"
#include "drydock/referee/text.h"
#include "turn_view.h"

namespace drydock::cli {
namespace {

constexpr std::size_t kLongestName = 300;
constexpr std::size_t kLongestShortName = 100;

std::string percent(double share) { return std::format("{:.1f}%", 100 * share); }

}  // namespace

ProfileReport::ProfileReport(const TracedEngine& traced, CallProfile counts,
                             std::span<const diagnosis::SeenTurn> seen)
    : engine(traced.engine.name), turns(seen.begin(), seen.end()), profile(std::move(counts)) {
  if (!traced.names.are_kept())
    warnings.emplace_back("The module has no names. For them, link without -s.");
  if (turns.back().turn.end != TurnEnd::Waiting)
    warnings.emplace_back(
        "The turn did not finish, so these are the counts up to its last call or return.");
  std::ranges::stable_sort(profile.functions, std::greater(), &CallProfile::Function::self);
  const auto learn_name = [&](std::uint64_t function) {
    if (names.contains(function)) return;
    const std::string name = traced.names.of(function);
    names[function] = referee::printable(name, kLongestName);
    short_names[function] = referee::printable(short_name(name), kLongestShortName);
  };
  for (const CallProfile::Path& path : profile.paths) learn_name(path.function);
  for (const CallProfile::Function& function : profile.functions) {
    learn_name(function.index);
    instructions += function.self;
    heavy += function.heavy;
    if (function.index < traced.module.imports.size()) wasi += function.self;
  }
  for (const diagnosis::SeenTurn& one : turns) docking += one.turn.charged - one.turn.instructions;

  const diagnosis::Footprint footprint =
      diagnosis::footprint_of(traced.module, traced.engine.files);
  if (const auto top = footprint.stack_top)
    stack_used = *top - std::min(static_cast<std::int64_t>(*top), profile.lowest_stack_pointer);
  if (footprint.is_stack_first()) stack_size = footprint.stack_top;
}

std::vector<std::string> summary_of(const ProfileReport& report) {
  const std::uint64_t charged = report.instructions + report.docking;
  const auto part = [&](std::uint64_t count) {
    return percent(static_cast<double>(count) / static_cast<double>(std::max(charged, 1UL)));
  };
  std::vector lines{
      std::format("{}: {} instructions in {} turn{}, charged as {}", report.engine,
                  with_commas(report.instructions), report.turns.size(),
                  report.turns.size() == 1 ? "" : "s", milliseconds_text(charged)),
      std::format("Of that time, heavy instructions took {}, WASI calls {} and the docking fee {}.",
                  part(report.heavy), part(report.wasi), part(report.docking))};
  if (report.stack_used)
    lines.push_back(
        std::format("The stack reached {}{}.", size_text(*report.stack_used),
                    report.stack_size ? " of its " + size_text(*report.stack_size) : ""));
  lines.append_range(report.warnings);
  return lines;
}

void show_profile(const Console& console, const ProfileReport& report, std::size_t top) {
  for (const std::string& line : summary_of(report)) console.line(line);
  const auto row = [](const auto&... cells) {
    return std::format("{:>15}{:>8}{:>15}{:>8}{:>13}{:>7}  {}", cells...);
  };
  console.line('\n' + console.styled(Style::Bold,
                                     row("Self", "", "Total", "", "Calls", "Heavy", "Function")));
  const std::vector<CallProfile::Function>& functions = report.profile.functions;
  std::uint64_t rest = report.instructions;
  for (const auto& [index, calls, self, total, heavy] : functions | std::views::take(top)) {
    console.line(row(with_commas(self), percent(report.share_of(self)), with_commas(total),
                     percent(report.share_of(total)), with_commas(calls),
                     heavy == 0 ? "" : std::format("{}%", 100 * heavy / std::max(self, heavy)),
                     report.short_names.at(index)));
    rest -= self;
  }
  if (functions.size() > top)
    console.line(
        console.styled(Style::Faint, row(with_commas(rest), percent(report.share_of(rest)), "", "",
                                         "", "", std::format("{} more", functions.size() - top))));
}

Json to_json(const ProfileReport& report) {
  Json json{{"ok", true},
            {"instructions", report.instructions},
            {"charged", report.instructions + report.docking},
            {"heavy", report.heavy},
            {"wasi", report.wasi},
            {"docking", report.docking},
            {"stackUsed", referee::or_null(report.stack_used)},
            {"stackSize", referee::or_null(report.stack_size)},
            {"warnings", report.warnings},
            {"functions", Json::array()},
            {"turns", Json::array()}};
  for (const auto& [index, calls, self, total, heavy] : report.profile.functions)
    json["functions"].push_back({{"name", report.names.at(index)},
                                 {"index", index},
                                 {"self", self},
                                 {"total", total},
                                 {"calls", calls},
                                 {"heavy", heavy}});
  for (const diagnosis::SeenTurn& seen : report.turns) json["turns"].push_back(to_json(seen));
  return json;
}

}  // namespace drydock::cli
