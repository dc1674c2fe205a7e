// What an engine's docking fee pays for.

#include <algorithm>
#include <array>

#include "drydock/contract/text.h"
#include "findings.h"

namespace drydock::diagnosis {
namespace {

constexpr double kFeeWorthNoting = 0.2;

struct Share {
  std::string_view name;
  std::uint64_t bytes;
  std::string_view hint;
};

std::array<Share, 5> shares_of(const MemoryUse& memory) {
  return {{
      {"stack", memory.stack.value_or(0),
       "Link with a smaller -z stack-size. `drydock profile` shows how much of it is used."},
      memory.stack
          ? Share{"data", memory.data, "Shrink the largest static arrays, such as history tables."}
          : Share{"data and stack", memory.data,
                  "Shrink the stack or the largest static arrays. Link with --stack-first to tell "
                  "them apart."},
      {"heap", memory.heap, "Make the default hash table smaller: `setoption` is never sent."},
      {"files", memory.files,
       "A data file that is read into memory is paid for twice. Embed it, or make it smaller."},
      {"code", memory.code, "Optimise for size, and drop what is not used."},
  }};
}

}  // namespace

MemoryUse memory_use(const Footprint& footprint, std::span<const SeenTurn> turns) {
  MemoryUse memory{.stack = footprint.is_stack_first() ? footprint.stack_top : std::nullopt,
                   .files = footprint.files,
                   .code = footprint.code,
                   .growth = {}};
  memory.data = footprint.initial_memory - memory.stack.value_or(0);
  bool has_moved = false;
  for (const SeenTurn& seen : turns) {
    std::string phase = seen.input.empty() ? "start-up" : seen.input;
    if (asks_for_move(seen)) phase = std::exchange(has_moved, true) ? "later moves" : "first move";
    const std::uint64_t before = footprint.initial_memory + memory.heap;
    if (seen.turn.notes.final_memory <= before) continue;
    if (memory.growth.empty() || memory.growth.back().phase != phase)
      memory.growth.push_back({phase});
    memory.growth.back().bytes += seen.turn.notes.final_memory - before;
    memory.heap += seen.turn.notes.final_memory - before;
  }
  return memory;
}

std::vector<std::string> lines_of(const MemoryUse& memory) {
  std::string parts;
  for (const Share& share : shares_of(memory))
    if (share.bytes != 0)
      parts +=
          std::format("{}{} {}", parts.empty() ? "" : ", ", share.name, size_text(share.bytes));
  std::vector lines{std::format("Memory {}, for a fee of {:.0f}%: {}.",
                                size_text(memory.weight().memory_bytes()),
                                100 * memory.weight().fee_share(), parts)};
  std::string growth;
  for (const auto& [phase, bytes] : memory.growth)
    growth += std::format("{}{} in {}", growth.empty() ? "" : ", ", size_text(bytes), phase);
  if (!growth.empty()) lines.push_back(std::format("The heap grew by {}.", growth));
  return lines;
}

std::optional<Finding> notice_fee(const MemoryUse& memory) {
  const double fee = memory.weight().fee_share();
  if (fee < kFeeWorthNoting) return {};
  const Share largest = std::ranges::max(shares_of(memory), {}, &Share::bytes);
  return Finding{std::string(kDockingFee),
                 std::format("The docking fee takes {:.0f}% of its time, and the largest part is "
                             "{} of {}.",
                             100 * fee, size_text(largest.bytes), largest.name),
                 std::string(largest.hint)};
}

std::optional<Finding> notice_refused_memory(std::span<const SeenTurn> turns) {
  constexpr std::uint64_t kMostBytes = kMaxPages * kPageBytes;
  const auto seen = std::ranges::find_if(
      turns, [](const SeenTurn& one) { return one.turn.notes.refused_memory != 0; });
  if (seen == turns.end()) return {};
  const std::uint64_t wanted = seen->turn.notes.refused_memory;
  const bool is_own_limit = wanted <= kMostBytes;
  return Finding{"memory_refused",
                 std::format("A memory.grow to {} failed: {}.", size_text(wanted),
                             is_own_limit ? "the module declares a lower maximum"
                                          : "the limit is " + size_text(kMostBytes)),
                 is_own_limit ? "Link without --max-memory."
                              : "Allocate less by default, starting with the hash table."};
}

}  // namespace drydock::diagnosis
