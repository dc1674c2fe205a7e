#include "drydock/instrumenter/module.h"

#include <bit>
#include <utility>

#include "drydock/contract/limits.h"

namespace drydock {
namespace {

std::string list_of(const std::vector<ValueType>& types) {
  std::string text;
  for (const ValueType type : types) text.append(text.empty() ? "" : ", ").append(name_of(type));
  return "(" + text + ")";
}

}  // namespace

std::optional<std::uint32_t> stack_top(const Module& module) {
  constexpr std::uint32_t kAlignment = 16;
  if (module.globals.empty()) return std::nullopt;
  const auto& [initial, is_mutable] = module.globals.front();
  const std::uint32_t top = std::bit_cast<std::array<std::uint32_t, 4>>(initial.bits).front();
  if (!is_mutable || initial.type != ValueType::I32 || top == 0 || top % kAlignment != 0 ||
      top > module.initial_pages * kPageBytes)
    return std::nullopt;
  return top;
}

std::string_view name_of(ValueType type) {
  switch (type) {
    case ValueType::I32: return "i32";
    case ValueType::I64: return "i64";
    case ValueType::F32: return "f32";
    case ValueType::F64: return "f64";
    case ValueType::V128: return "v128";
    case ValueType::FuncRef: return "funcref";
    case ValueType::ExternRef: return "externref";
  }
  std::unreachable();
}

std::string text_of(const FunctionType& type) {
  return list_of(type.params) + " -> " + list_of(type.results);
}

}  // namespace drydock
