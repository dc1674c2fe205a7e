// What crosses the channel between an EngineProcess and its sandbox. Each message is a header and
// then the strings whose sizes it gives.
#pragma once

#include <cstdint>

#include "drydock/contract/turn_notes.h"

namespace drydock {

// To the sandbox, once: this, the shared object, and a FileHeader and its strings for each file.
struct SetupHeader {
  std::uint64_t object_size;
  std::uint64_t file_count;
  std::uint64_t random_state;
  std::uint64_t traces_wasi;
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

// From the sandbox, for each turn: this, the output, the end of standard error, the cause, and the
// traced calls.
struct ReportHeader {
  // A TurnEnd, or kSandboxFailed.
  std::uint64_t end;
  std::uint64_t instructions;
  std::uint64_t memory_bytes;
  std::uint64_t output_size;
  std::uint64_t errors_size;
  std::uint64_t cause_size;
  std::uint64_t call_count = 0;
  TurnNotes notes = {};
};

// In the place of a limit. The reply is made of lists, each after its length: the counters; or a
// CallProfile's members in their order.
inline constexpr std::int64_t kSendCounters = -1;
inline constexpr std::int64_t kSendProfile = -2;
// Past this, a function's new paths are joined into one that starts at the host.
inline constexpr std::uint64_t kMaxCallPaths = 200'000;
inline constexpr std::uint64_t kSandboxFailed = 0xff;
inline constexpr std::uint64_t kMaxCauseBytes = 200;
// The sandbox's only descriptors. With one socket for both, each read would wake the other side.
inline constexpr int kRequests = 0;
inline constexpr int kReports = 1;

}  // namespace drydock
