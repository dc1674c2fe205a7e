#include "admission/constant.h"

#include <algorithm>
#include <cstring>
#include <format>
#include <functional>

#include "admission/instruction.h"

namespace drydock {
namespace {

using wabt::Opcode;

Constant from_integer(ValueType type, std::uint64_t value) {
  Constant constant{type};
  std::memcpy(constant.bits.data(), &value, type == ValueType::I64 ? 8 : 4);
  return constant;
}

Constant from_last_bytes(ValueType type, std::string_view bytes, std::size_t size) {
  Constant constant{type};
  std::ranges::copy(bytes.substr(bytes.size() - size), constant.bits.begin());
  return constant;
}

std::uint64_t integer_of(const Constant& constant) {
  std::uint64_t value = 0;
  std::memcpy(&value, constant.bits.data(), sizeof value);
  return value;
}

Constant pop(std::vector<Constant>& stack, ValueType type) {
  if (stack.empty() || stack.back().type != type)
    refuse_invalid(std::format("a constant expression lacks a value of type {}", name_of(type)));
  const Constant top = stack.back();
  stack.pop_back();
  return top;
}

Constant combine(std::vector<Constant>& stack, ValueType type, auto operation) {
  const std::uint64_t right = integer_of(pop(stack, type));
  return from_integer(type, operation(integer_of(pop(stack, type)), right));
}

Constant evaluate(const Instruction& instruction, std::vector<Constant>& stack,
                  Declarations& declarations) {
  using enum ValueType;
  const auto integer = static_cast<std::uint64_t>(instruction.integer);
  switch (instruction.opcode) {
    case Opcode::I32Const: return from_integer(I32, integer);
    case Opcode::I64Const: return from_integer(I64, integer);
    case Opcode::F32Const: return from_last_bytes(F32, instruction.bytes, 4);
    case Opcode::F64Const: return from_last_bytes(F64, instruction.bytes, 8);
    case Opcode::V128Const: return from_last_bytes(V128, instruction.bytes, 16);
    case Opcode::RefNull: return {*instruction.type};
    case Opcode::RefFunc: return reference_to(instruction.index, declarations);
    case Opcode::I32Add: return combine(stack, I32, std::plus());
    case Opcode::I32Sub: return combine(stack, I32, std::minus());
    case Opcode::I32Mul: return combine(stack, I32, std::multiplies());
    case Opcode::I64Add: return combine(stack, I64, std::plus());
    case Opcode::I64Sub: return combine(stack, I64, std::minus());
    case Opcode::I64Mul: return combine(stack, I64, std::multiplies());
    default:
      refuse_invalid(
          std::format("{} cannot stand in a constant expression", instruction.opcode.GetName()));
  }
}

}  // namespace

Constant read_constant(Reader& reader, ValueType type, Declarations& declarations) {
  // Far deeper than any compiler's, and it keeps the check within its memory.
  constexpr std::size_t kMaxHeight = 1 << 20;
  std::vector<Constant> stack;
  Instruction instruction;
  for (read_instruction(reader, instruction); instruction.opcode != Opcode::End;
       read_instruction(reader, instruction)) {
    stack.push_back(evaluate(instruction, stack, declarations));
    if (stack.size() == kMaxHeight) refuse_too_dense();
  }
  const Constant value = pop(stack, type);
  if (!stack.empty()) refuse_invalid("a constant expression leaves more than one value");
  return value;
}

Constant reference_to(std::uint32_t function, Declarations& declarations) {
  require_index("function", function, declarations.referable.size());
  declarations.referable[function] = true;
  return from_integer(ValueType::FuncRef, function + 1);
}

std::uint32_t low_word_of(const Constant& constant) {
  return static_cast<std::uint32_t>(integer_of(constant));
}

}  // namespace drydock
