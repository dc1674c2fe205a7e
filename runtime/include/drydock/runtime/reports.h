// Reads what a sandbox sends. An engine that broke out of its memory could send anything, so
// nothing is taken on trust. Every error's code is `sandbox_failed`, unless it is the source's.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "drydock/contract/player.h"
#include "drydock/runtime/call_profile.h"

namespace drydock {

// `what` follows "The engine's sandbox".
std::unexpected<Error> sandbox_failure(std::string_view what);

class ReportSource {
 public:
  virtual ~ReportSource() = default;

  // Exactly so many bytes, which last until the next call.
  virtual Result<std::string_view> receive(std::size_t size) = 0;
  // Whether more has come than was asked for.
  virtual bool has_more() const = 0;
};

// For the turns of one engine, in their order.
class TurnReader {
 public:
  Result<Turn> read(ReportSource& source, Milliseconds limit);

 private:
  std::uint64_t memory_bytes_ = 0;
  std::uint64_t printed_ = 0;
};

Result<std::vector<std::uint64_t>> read_counters(ReportSource& source);
Result<CallProfile> read_profile(ReportSource& source);

}  // namespace drydock
