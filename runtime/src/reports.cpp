#include "drydock/runtime/reports.h"

#include <algorithm>
#include <format>
#include <utility>

#include "drydock/contract/preview1.h"
#include "drydock/system/bytes.h"
#include "messages.h"

namespace drydock {
namespace {

// Two counters for each branch, which takes two bytes at least. No other list is longer.
constexpr std::uint64_t kMaxListBytes = 2 * kMaxModuleBytes * sizeof(std::uint64_t);
constexpr std::uint64_t kMaxEngineBytes = kMaxPages * kPageBytes + kMaxFileBytes + kMaxModuleBytes;

std::unexpected<Error> nonsense() { return sandbox_failure("sent a report that cannot be true"); }

bool is_plain_text(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

bool is_of_preview1(const WasiCall& call) { return call.function < kPreview1.size(); }

template <typename T>
Result<> read_list(ReportSource& source, std::vector<T>& list) {
  const auto header = source.receive(sizeof(std::uint64_t));
  if (!header) return std::unexpected(header.error());
  const auto count = value_of<std::uint64_t>(*header);
  if (count > kMaxListBytes / sizeof(T)) return nonsense();
  return source.receive(count * sizeof(T)).transform([&](std::string_view bytes) {
    list = array_of<T>(bytes);
  });
}

}  // namespace

std::unexpected<Error> sandbox_failure(std::string_view what) {
  return failure("sandbox_failed", std::format("The engine's sandbox {}", what),
                 "This is not the engine's fault. Check the machine's memory, and try again.");
}

Result<Turn> TurnReader::read(ReportSource& source, Milliseconds limit) {
  const auto header = source.receive(sizeof(ReportHeader));
  if (!header) return std::unexpected(header.error());
  const auto report = value_of<ReportHeader>(*header);
  if (report.output_size > std::min(kMaxTurnOutputBytes, kMaxGameOutputBytes - printed_) ||
      report.errors_size > kKeptErrorBytes || report.cause_size > kMaxCauseBytes ||
      report.call_count > kMaxTracedCalls)
    return nonsense();
  const auto body = source.receive(report.output_size + report.errors_size + report.cause_size +
                                   report.call_count * sizeof(WasiCall));
  if (!body) return std::unexpected(body.error());
  auto next = [rest = *body](std::size_t size) mutable {
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  };

  Turn turn;
  turn.notes = report.notes;
  turn.output = next(report.output_size);
  turn.errors = next(report.errors_size);
  turn.cause = next(report.cause_size);
  turn.calls = array_of<WasiCall>(next(report.call_count * sizeof(WasiCall)));
  if (source.has_more() || !is_plain_text(turn.cause) ||
      !std::ranges::all_of(turn.calls, is_of_preview1))
    return nonsense();
  if (report.end == kSandboxFailed) return sandbox_failure("failed: " + turn.cause);

  const DockingWeight weight(report.memory_bytes);
  if (report.end > std::to_underlying(TurnEnd::Exit) || report.memory_bytes < memory_bytes_ ||
      report.memory_bytes > kMaxEngineBytes || report.instructions > weight.budget_for(limit))
    return nonsense();
  printed_ += report.output_size;
  turn.end = static_cast<TurnEnd>(report.end);
  turn.memory_bytes = memory_bytes_ = weight.memory_bytes();
  turn.instructions = turn.end == TurnEnd::Waiting ? report.instructions : 0;
  turn.charged = weight.charge_for(turn.instructions);
  return turn;
}

Result<std::vector<std::uint64_t>> read_counters(ReportSource& source) {
  std::vector<std::uint64_t> counters;
  return read_list(source, counters).transform([&] { return std::move(counters); });
}

Result<CallProfile> read_profile(ReportSource& source) {
  CallProfile profile;
  std::vector<std::int64_t> lowest;
  const Result<> received = read_list(source, profile.functions)
                                .and_then([&] { return read_list(source, profile.paths); })
                                .and_then([&] { return read_list(source, profile.stack); })
                                .and_then([&] { return read_list(source, lowest); });
  if (!received) return std::unexpected(received.error());
  if (lowest.size() != 1 || profile.paths.empty()) return nonsense();
  for (std::size_t path = 1; path < profile.paths.size(); ++path)
    if (profile.paths[path].parent >= path) return nonsense();
  profile.lowest_stack_pointer = lowest.front();
  return profile;
}

}  // namespace drydock
