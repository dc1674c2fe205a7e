// What a sandbox sends once its engine has taken it over: turns, then counters and a profile.

#include <nlohmann/json.hpp>

#include "drydock/diagnosis/witness.h"
#include "drydock/runtime/reports.h"
#include "targets.h"

namespace drydock::fuzz {
namespace {

class Recording final : public ReportSource {
 public:
  explicit Recording(std::string_view bytes) : rest_(bytes) {}

  Result<std::string_view> receive(std::size_t size) override {
    promise(size <= 64 * kMiB, "It would wait for, and hold, too much");
    if (size > rest_.size()) return sandbox_failure("has ended");
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }
  bool has_more() const override { return false; }

 private:
  std::string_view rest_;
};

}  // namespace

bool channel(std::string_view bytes) {
  constexpr Milliseconds kLimit{100};
  Recording turns(bytes);
  TurnReader reader;
  Result<Turn> turn;
  bool has_turn = false;
  for (std::uint64_t memory = 0; (turn = reader.read(turns, kLimit)); has_turn = true) {
    promise(turn->instructions <= turn->charged);
    promise(turn->charged <= kLimit.count() * kInstructionsPerMillisecond);
    promise(std::exchange(memory, turn->memory_bytes) <= turn->memory_bytes);
    promise(turn->output.size() <= kMaxTurnOutputBytes && is_printable(turn->cause));
    promise(!diagnosis::name_of(turn->end).empty());
    promise(!to_json(diagnosis::SeenTurn{"", kLimit, *turn}).dump().empty());
  }
  promise(turn.error().code == "sandbox_failed" && is_printable(turn.error().message));

  Recording lists(bytes);
  const auto profile = read_counters(lists).and_then([&](auto&&) { return read_profile(lists); });
  for (std::size_t path = 1; profile && path < profile->paths.size(); ++path)
    promise(profile->paths[path].parent < path);
  return has_turn || profile;
}

}  // namespace drydock::fuzz
