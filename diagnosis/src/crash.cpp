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
constexpr std::uint64_t kDefaultStackBytes = 64 * kKiB;

struct Symptom {
  // In the cause, or in standard error.
  std::string_view words;
  std::string_view hint;
};

constexpr std::string_view kThreadHint =
    "An engine has one thread. Drydock's docs/porting.md says how to do without the others.";

constexpr auto kSymptoms = std::to_array<Symptom>({
    {"porting kit has stopped",
     "Its standard error has the reason, and Drydock's docs/porting.md what to change."},
    {"thread constructor", kThreadHint},
    {"spawn thread", kThreadHint},
    {"call depth", "Recurse less deeply, or give the recursive functions fewer locals."},
    {"printed over", "Print fewer `info` lines."},
    {"returned from _start", "Keep reading commands until `quit`."},
    {"exited with", "Keep reading commands until `quit`, and see what it wrote to standard error."},
    {"unreachable", "Look for a failed assertion, a panic or a failed allocation."},
    {"", "It ends the same way on the same inputs, which `drydock play --transcript` shows."},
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
  const std::uint64_t depth = std::max<std::int64_t>(top - lowest, 0);
  const bool is_first = footprint.is_stack_first();
  if (is_first ? lowest < std::min(kRedZone, top) : std::cmp_less(lowest, footprint.data_end)) {
    const std::uint64_t wanted =
        std::clamp(std::bit_ceil(2 * depth), std::uint64_t{256 * kKiB}, std::uint64_t{16 * kMiB});
    return Finding{std::string(kStackOverflow),
                   is_first ? std::format("Its stack of {} overflowed.", size_text(top))
                            : std::format("Its stack overflowed into its data, at a depth of {}.",
                                          size_text(depth)),
                   std::format("Link with -Wl,-z,stack-size={0} -Wl,--stack-first (Rust: -C "
                               "link-arg=-zstack-size={0}), or make large local arrays static.",
                               wanted)};
  }
  if (is_first || depth <= kDefaultStackBytes) return {};
  return Finding{"deep_stack",
                 std::format("Its stack reached {}. Unless it was linked with more than that, it "
                             "overwrote its data: the default is {}.",
                             size_text(depth), size_text(kDefaultStackBytes)),
                 "Link with -Wl,--stack-first, so that an overflow is a crash, and with a "
                 "-Wl,-z,stack-size that leaves room."};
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
