// A refusal is thrown where the fault is met; `admit` adds the place and returns it as an Error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "drydock/contract/error.h"

namespace drydock {

struct Refusal {
  Error error;
};

// A limit on a count.
struct Limit {
  std::string_view code;
  std::string_view what;
  std::uint64_t most;
  std::string_view hint;
};

// A proposal, or a part of WebAssembly 2.0, that the contract leaves out.
enum class Feature : std::uint8_t {
  Threads,
  RelaxedSimd,
  Exceptions,
  TailCalls,
  Gc,
  WideArithmetic,
  MultipleMemories,
  TableChanges,
  PassiveData,
  Other,
};

[[noreturn]] void refuse(std::string_view code, std::string message, std::string_view hint);
[[noreturn]] void refuse_invalid(std::string_view fault);
// `use` is what the module holds: "return_call", "a struct type".
[[noreturn]] void refuse_feature(Feature feature, std::string_view use);
// Checking would take more memory than the contract allows.
[[noreturn]] void refuse_too_dense();
[[noreturn]] void refuse_over(const Limit& limit, std::uint64_t count);
[[noreturn]] void refuse_index(std::string_view what, std::uint64_t index);

inline void require_within(const Limit& limit, std::uint64_t count) {
  if (count > limit.most) refuse_over(limit, count);
}

inline void require_index(std::string_view what, std::uint64_t index, std::size_t count) {
  if (index >= count) refuse_index(what, index);
}

}  // namespace drydock
