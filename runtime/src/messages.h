// What crosses the channel between an EngineProcess and its sandbox. Each message is a header and
// then the strings whose sizes it gives.
#pragma once

#include <cstdint>

namespace drydock {

// To the sandbox, once: this, the shared object, and a FileHeader and its strings for each file.
struct SetupHeader {
  std::uint64_t object_size;
  std::uint64_t file_count;
  std::uint64_t random_state;
};

struct FileHeader {
  std::uint64_t path_size;
  std::uint64_t size;
};

// To the sandbox, for each turn.
struct TurnHeader {
  std::int64_t limit_ms;
  std::uint64_t input_size;
};

// From the sandbox, for each turn: this, the output, the end of standard error, and the cause.
struct ReportHeader {
  // A TurnEnd, or kSandboxFailed.
  std::uint64_t end;
  std::uint64_t instructions;
  std::uint64_t memory_bytes;
  std::uint64_t output_size;
  std::uint64_t errors_size;
  std::uint64_t cause_size;
};

// In the place of a limit. The reply is the number of counters, and then the counters.
inline constexpr std::int64_t kSendCounters = -1;
inline constexpr std::uint64_t kSandboxFailed = 0xff;
inline constexpr std::uint64_t kMaxCauseBytes = 200;
// The sandbox's only descriptor.
inline constexpr int kChannel = 0;

}  // namespace drydock
