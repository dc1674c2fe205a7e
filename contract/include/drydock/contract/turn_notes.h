// What the WASI notices while an engine runs. It explains a loss, and never decides one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace drydock {

// The start of a path that an engine gave, in a form that can be copied between processes.
class ShortPath {
 public:
  ShortPath() = default;
  explicit ShortPath(std::string_view path) { path.copy(bytes_.data(), bytes_.size()); }

  std::string_view text() const { return {bytes_.begin(), std::ranges::find(bytes_, '\0')}; }
  bool operator==(const ShortPath&) const = default;

 private:
  std::array<char, 96> bytes_{};
};

struct TurnNotes {
  // What the turn had been charged at its first and last reading of a clock; 0 with none.
  std::uint64_t first_clock = 0;
  std::uint64_t last_clock = 0;
  // A bit for each function of kPreview1 that returned ENOSYS.
  std::uint64_t unsupported = 0;
  // In bytes: linear memory when the turn ended, and what a failed memory.grow would have made it.
  std::uint64_t final_memory = 0;
  std::uint64_t refused_memory = 0;
  // The last path that was not found.
  ShortPath missing_file = {};
};

// A line of a WASI trace.
struct WasiCall {
  // For a call that ended the turn.
  static constexpr std::uint32_t kNoResult = ~0U;

  // An index into kPreview1, and an errno.
  std::uint32_t function = 0;
  std::uint32_t result = kNoResult;
  std::array<std::uint64_t, 9> arguments{};
  ShortPath path = {};
  // What the turn had been charged before it.
  std::uint64_t charged = 0;
  // How often it was made in a row, and how many calls before it are left out.
  std::uint64_t count = 1;
  std::uint64_t skipped = 0;
};

// A longer trace loses its middle.
inline constexpr std::size_t kMaxTracedCalls = 1000;

}  // namespace drydock
