// What crosses between the referee's core and an engine's. Both are instances of one module, so
// they lay values out alike.
#pragma once

#include <cstdint>
#include <limits>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "drydock/contract/player.h"
#include "drydock/runtime/wasi.h"

namespace drydock::browser {

enum class Tracing : std::uint8_t { None, Wasi, Calls };

// To the engine, once. A TurnRequest follows for each turn.
struct Setup {
  std::uint64_t random_state = 0;
  Tracing tracing = Tracing::None;
};

struct CallStack {
  // From _start in.
  std::vector<std::uint32_t> functions;
  std::int32_t lowest_pointer = std::numeric_limits<std::int32_t>::max();
};

// From the engine, for each turn.
struct Report {
  Turn turn;
  CallStack call_stack;
};

// The bindings name every member, so one that is added cannot be forgotten here.
void visit_members(TurnRequest& request, auto&& visit) {
  auto& [input, limit] = request;
  visit(input, limit);
}

void visit_members(Report& report, auto&& visit) {
  // No engine has candidates.
  auto& [end, output, instructions, charged, memory_bytes, cause, errors, notes, calls,
         candidates] = report.turn;
  auto& [functions, lowest_pointer] = report.call_stack;
  visit(end, output, instructions, charged, memory_bytes, cause, errors, notes, calls, functions,
        lowest_pointer);
}

// Has `copy` take or fill each run of bytes in `value`. A list's length comes before it.
template <typename T>
void transfer(T& value, const auto& copy) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    copy(&value, sizeof value);
  } else if constexpr (std::ranges::range<T>) {
    std::size_t length = value.size();
    transfer(length, copy);
    value.resize(length);
    copy(value.data(), length * sizeof(typename T::value_type));
  } else {
    visit_members(value, [&](auto&... members) { (transfer(members, copy), ...); });
  }
}

std::string pack(auto message) {
  std::string bytes;
  transfer(message, [&](const void* from, std::size_t size) {
    bytes.append(static_cast<const char*>(from), size);
  });
  return bytes;
}

template <typename Message>
Message unpack(std::string_view bytes) {
  Message message{};
  transfer(message, [&](void* to, std::size_t size) {
    bytes.remove_prefix(bytes.copy(static_cast<char*>(to), size));
  });
  return message;
}

}  // namespace drydock::browser
