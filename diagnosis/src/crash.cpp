// Where an engine crashed or exited, and whether its stack was the cause.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "drydock/referee/text.h"
#include "findings.h"

namespace drydock::diagnosis {
namespace {

constexpr std::size_t kMostFrames = 24;
constexpr std::size_t kLongestFunctionName = 120;
// A function that calls nothing may use this much without moving the pointer.
constexpr std::int64_t kRedZone = 128;
// What LLVM's linker gives unless it is told.
constexpr std::int64_t kDefaultStackBytes = 64 * kKiB;

struct Symptom {
  // In the cause, or in standard error.
  std::string_view words;
  std::string_view hint;
};

constexpr std::string_view kThreadHint =
    "An engine has one thread. docs/porting.md says how to do without the others.";

constexpr auto kSymptoms = std::to_array<Symptom>({
    {"porting kit:", "Its standard error has the reason, and docs/porting.md what to change."},
    {"thread constructor", kThreadHint},
    {"spawn thread", kThreadHint},
    {"call depth", "Recurse less deeply, or give the recursive functions fewer locals."},
    {"printed over", "Print fewer `info` lines."},
    {"returned from _start", "Keep reading commands until `quit`."},
    {"exited with", "Keep reading commands until `quit`, and see what it wrote to standard error."},
    {"unreachable", "Look for a failed assertion, a panic or a failed allocation."},
    {"", "The same inputs always end this way: `drydock run` takes those of `--transcript`."},
});

}  // namespace

std::vector<std::string> lines_of(const Scene& scene) {
  const std::vector<std::string>& frames = scene.backtrace;
  std::vector<std::string> lines;
  for (auto frame = frames.begin(); frame != frames.end();) {
    const auto next =
        std::find_if(frame, frames.end(), [&](const auto& name) { return name != *frame; });
    lines.push_back("in " + referee::printable(*frame, kLongestFunctionName) +
                    (next - frame > 1 ? std::format(", {} times", next - frame) : ""));
    frame = next;
  }
  if (lines.size() > kMostFrames) {
    const auto gap =
        lines.erase(lines.begin() + kMostFrames / 2 + 1, lines.end() - kMostFrames / 2);
    gap[-1] = std::format("... {} calls in all", frames.size());
  }
  if (!lines.empty() && !scene.has_names) lines.emplace_back("For names, link without -s.");
  return lines;
}

Result<Scene> scene_of(const Subject& subject, std::span<const SeenTurn> turns) {
  auto scene = subject.inspect ? subject.inspect(turns) : Scene();
  // The rest of a diagnosis is worth having without it.
  return scene || scene.error().code == "interrupted" ? scene : Scene();
}

std::optional<Finding> notice_stack_overflow(const Footprint& footprint, const Scene& scene) {
  if (!footprint.stack_top || !scene.lowest_stack_pointer) return {};
  const auto top = static_cast<std::int64_t>(*footprint.stack_top);
  const std::int64_t lowest = *scene.lowest_stack_pointer;
  std::string message;
  if (footprint.is_stack_first() && lowest < std::min(kRedZone, top))
    message = std::format("Its stack of {} overflowed.", size_text(top));
  else if (!footprint.is_stack_first() && std::cmp_less(lowest, footprint.data_end))
    message = std::format("Its stack overflowed into its data, at a depth of {}.",
                          size_text(top - lowest));
  else if (!footprint.is_stack_first() && top - lowest > kDefaultStackBytes)
    message = std::format(
        "Its stack reached {}. Unless it was linked with more than the default of {}, that "
        "overwrote its data.",
        size_text(top - lowest), size_text(kDefaultStackBytes));
  else
    return {};
  const std::uint64_t wanted = std::clamp<std::uint64_t>(
      std::bit_ceil<std::uint64_t>(2 * (top - lowest)), 256 * kKiB, 16 * kMiB);
  return Finding{"stack_overflow", message,
                 std::format("Link with -Wl,-z,stack-size={} -Wl,--stack-first (Rust: -C "
                             "link-arg=-zstack-size={}), or make large local arrays static.",
                             wanted, wanted),
                 lines_of(scene)};
}

Finding explain_crash(std::span<const SeenTurn> turns, const Scene& scene) {
  const Turn& turn = turns.back().turn;
  const std::string evidence = turn.cause + last_errors(turns);
  const auto* symptom = std::ranges::find_if(
      kSymptoms, [&](const Symptom& row) { return evidence.contains(row.words); });
  return {std::string(name_of(turn.end)), std::format("It {}.", turn.cause),
          std::string(symptom->hint), lines_of(scene)};
}

}  // namespace drydock::diagnosis
