// A compiled engine in a sandboxed process of its own. docs/sandbox.md has the promises.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/contract/data_file.h"
#include "drydock/contract/player.h"
#include "drydock/runtime/reports.h"
#include "drydock/system/cancellation.h"
#include "drydock/system/child.h"

namespace drydock {

inline constexpr std::size_t kMaxInputBytes = 16 * kMiB;
std::unexpected<Error> input_too_long();

// The real CPU time after which a turn is void: hundreds of times what real engines take.
struct CpuGuard {
  int per_limit = 600;
  Milliseconds least = std::chrono::seconds(60);

  Milliseconds allowance_for(Milliseconds limit) const {
    return std::max(least, per_limit * limit);
  }
};

struct ProcessOptions {
  std::uint64_t random_state = 0;
  CpuGuard guard = {};
  Cancellation cancellation = {};
  bool traces_wasi = false;
};

class EngineProcess final : public Player, private ReportSource {
 public:
  // The process starts with the first turn, and dies with the thread that asked for that turn.
  // `object` and `files` must last until then.
  EngineProcess(std::string_view object, std::span<const DataFile> files, ProcessOptions options)
      : object_(object), files_(files), options_(std::move(options)) {}

  Result<Turn> take_turn(std::string_view input, Milliseconds limit) override;

  // A training build's counters, even after its last turn. Any numbers at all may be in them.
  Result<std::vector<std::uint64_t>> counters();
  // What a traced build has counted since this was last asked. Paths lead back to path 0.
  Result<CallProfile> take_profile();

 private:
  Result<> start();
  Result<> send(std::string_view bytes);
  Result<std::string_view> receive(std::size_t size) override;
  bool has_more() const override { return received_.size() != taken_; }
  Result<> ask_for(std::int64_t what);
  Result<> wait_until(const Descriptor& end, short event);
  std::unexpected<Error> lost();

  std::string_view object_;
  std::span<const DataFile> files_;
  ProcessOptions options_;
  std::optional<Child> child_;
  Descriptor requests_;
  Descriptor reports_;
  std::string received_;
  std::size_t taken_ = 0;
  bool is_over_ = false;
  TurnReader turns_;

  // The guard's state, for this turn. It looks only when a wait has lasted.
  Milliseconds allowed_cpu_{};
  std::optional<std::chrono::nanoseconds> first_cpu_;
  std::chrono::nanoseconds last_cpu_{};
  Milliseconds idle_{};
};

}  // namespace drydock
