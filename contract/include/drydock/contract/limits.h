// Every limit of the engine contract.
#pragma once

#include <cstddef>
#include <cstdint>

namespace drydock {

// Raise it with any change that could alter an admission, a count or a ruling.
inline constexpr int kRulesVersion = 1;

inline constexpr std::size_t kKiB = 1024;
inline constexpr std::size_t kMiB = 1024 * kKiB;
inline constexpr std::size_t kPageBytes = 64 * kKiB;

// The module.
inline constexpr std::size_t kMaxModuleBytes = 4 * kMiB;
inline constexpr std::uint32_t kMaxPages = 512;
inline constexpr std::uint32_t kMaxTableEntries = 65'536;
inline constexpr std::uint32_t kMaxLocals = 1'000'000;
inline constexpr std::uint32_t kMaxFunctionLocals = 50'000;
inline constexpr std::uint32_t kMaxNesting = 4096;
inline constexpr std::uint32_t kMaxTypes = 1024;
inline constexpr std::uint32_t kMaxTypeArity = 64;
inline constexpr std::uint32_t kMaxBranchTargets = 65'520;
inline constexpr std::uint64_t kMaxBranchWork = 10'000'000;
inline constexpr std::uint64_t kMaxMultiValueWork = 100'000'000;
inline constexpr std::size_t kMaxCheckBytes = 72 * kMiB;
inline constexpr int kMaxCheckSeconds = 3;

// Data files.
inline constexpr std::size_t kMaxFiles = 16;
inline constexpr std::size_t kMaxFileBytes = 8 * kMiB;
inline constexpr std::size_t kMaxOpenFiles = 64;

// Running.
inline constexpr std::uint32_t kMaxCallDepth = 24'000;
inline constexpr std::uint32_t kFrameWeight = 8;
inline constexpr std::size_t kMaxTurnOutputBytes = 64 * kKiB;
inline constexpr std::size_t kMaxGameOutputBytes = 2 * kMiB;
inline constexpr std::size_t kKeptErrorBytes = 4 * kKiB;
inline constexpr std::uint32_t kMaxIovs = 1024;
inline constexpr std::uint32_t kMaxSubscriptions = 64;
// A fault this far past the time limit must be ruled a timeout.
inline constexpr std::uint64_t kMaxOverrun = 1'000'000;

// Games.
inline constexpr int kMaxPlies = 256;
inline constexpr std::uint64_t kMaxSeed = (std::uint64_t{1} << 53) - 1;

}  // namespace drydock
