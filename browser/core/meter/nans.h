// Makes every NaN that arithmetic produces the canonical one, since machines differ in the others.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "meter/code.h"

namespace drydock::browser {

struct NanShape {
  std::string_view name;
  ValueType type;
  wabt::Opcode::Enum constant;
  wabt::Opcode::Enum equal;
  // One lane's canonical NaN, little-endian.
  std::string_view lane;
  int lanes;
};

// Null for an instruction that keeps its operands' bits, or cannot give a NaN.
inline const NanShape* nan_shape_of(wabt::Opcode opcode) {
  using enum ValueType;
  using wabt::Opcode;
  static constexpr std::string_view kSingle{"\0\0\xc0\x7f", 4};
  static constexpr std::string_view kDouble{"\0\0\0\0\0\0\xf8\x7f", 8};
  static constexpr auto kShapes = std::to_array<NanShape>({
      {"f32", F32, Opcode::F32Const, Opcode::F32Eq, kSingle, 1},
      {"f64", F64, Opcode::F64Const, Opcode::F64Eq, kDouble, 1},
      {"f32x4", V128, Opcode::V128Const, Opcode::F32X4Eq, kSingle, 4},
      {"f64x2", V128, Opcode::V128Const, Opcode::F64X2Eq, kDouble, 2},
  });
  static constexpr auto kArithmetic =
      std::to_array<std::string_view>({"add", "sub", "mul", "div", "sqrt", "min", "max", "ceil",
                                       "floor", "trunc", "nearest", "promote", "demote"});

  // Names are like "f64x2.promote_low_f32x4".
  const std::string_view name = opcode.GetName();
  const std::size_t dot = name.find('.');
  const auto* shape = std::ranges::find(kShapes, name.substr(0, dot), &NanShape::name);
  if (shape == kShapes.end()) return nullptr;
  const std::string_view operation = name.substr(0, name.find('_')).substr(dot + 1);
  return std::ranges::contains(kArithmetic, operation) ? shape : nullptr;
}

// For the value on top of the stack. `scratch` is a local of its type.
inline void make_canonical(Code& code, const NanShape& shape, std::size_t scratch) {
  code.tee(scratch).op(shape.constant);
  for (int lane = 0; lane < shape.lanes; ++lane) code.raw(shape.lane);
  code.get(scratch).get(scratch).op(shape.equal);
  code.op(shape.lanes == 1 ? wabt::Opcode::Select : wabt::Opcode::V128BitSelect);
}

}  // namespace drydock::browser
