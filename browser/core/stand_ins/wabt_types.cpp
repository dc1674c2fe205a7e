// wabt's type checker, as far as admission uses it: the validation algorithm of WebAssembly 2.0.
// Admission has checked every index, and stops at the first error that reaches its callback.

#include <wabt/type-checker.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <format>
#include <ranges>

#include "drydock/instrumenter/module.h"

// NOLINTBEGIN(readability-identifier-naming, modernize-pass-by-value): wabt declares these.
namespace wabt {
namespace {

std::string_view spelling_of(Type type) {
  if (type == Type::Any) return "a value";
  if (type == Type::Void) return "nothing";
  return name_of(static_cast<drydock::ValueType>(Type::Enum(type) + 0x80));
}

Result fail(const TypeChecker::ErrorCallback& report, const std::string& message) {
  report(message.c_str());
  return Result::Error;
}

Result require_lane(const TypeChecker::ErrorCallback& report, std::uint64_t lane,
                    std::uint64_t lanes) {
  if (lane < lanes) return Result::Ok;
  return fail(report, std::format("lane index must be less than {} (got {})", lanes, lane));
}

}  // namespace

// The operand stack

TypeChecker::Label::Label(LabelType type, const TypeVector& param_types,
                          const TypeVector& result_types, std::size_t limit)
    : label_type(type),
      param_types(param_types),
      result_types(result_types),
      type_stack_limit(limit),
      unreachable(false) {}

Result TypeChecker::GetLabel(Index depth, Label** out_label) {
  *out_label = &label_stack_[label_stack_.size() - 1 - depth];
  return Result::Ok;
}

// Below the block's own operands there is anything in dead code, and otherwise nothing.
Result TypeChecker::PeekType(Index depth, Type* out_type) {
  const Label& block = label_stack_.back();
  if (block.type_stack_limit + depth < type_stack_.size())
    *out_type = type_stack_[type_stack_.size() - 1 - depth];
  else
    *out_type = block.unreachable ? Type::Any : Type::Void;
  return Result::Ok;
}

Result TypeChecker::PopAndCheck1Type(Type expected, const char* desc) {
  Type actual;
  PeekType(0, &actual);
  if (type_stack_.size() > label_stack_.back().type_stack_limit) type_stack_.pop_back();
  if (actual == expected || actual == Type::Any || (expected == Type::Any && actual != Type::Void))
    return Result::Ok;
  return fail(error_callback_, std::format("type mismatch in {}, expected {} but got {}", desc,
                                           spelling_of(expected), spelling_of(actual)));
}

Result TypeChecker::PopAndCheckSignature(const TypeVector& sig, const char* desc) {
  for (const Type type : sig | std::views::reverse) CHECK_RESULT(PopAndCheck1Type(type, desc));
  return Result::Ok;
}

Result TypeChecker::PopAndCheckCall(const TypeVector& param_types, const TypeVector& result_types,
                                    const char* desc) {
  CHECK_RESULT(PopAndCheckSignature(param_types, desc));
  type_stack_.append_range(result_types);
  return Result::Ok;
}

Result TypeChecker::OnConst(Type type) {
  type_stack_.push_back(type);
  return Result::Ok;
}

// Instructions whose types are in the table of opcodes

Result TypeChecker::OnUnary(Opcode opcode) {
  for (int param = 3; param > 0; --param)
    if (const Type type = opcode.GetParamType(param); type != Type::Void)
      CHECK_RESULT(PopAndCheck1Type(type, opcode.GetName()));
  const Type result = opcode.GetResultType();
  return result == Type::Void ? Result(Result::Ok) : OnConst(result);
}

Result TypeChecker::OnBinary(Opcode opcode) { return OnUnary(opcode); }
Result TypeChecker::OnTernary(Opcode opcode) { return OnUnary(opcode); }
Result TypeChecker::OnLoad(Opcode opcode, const Limits&) { return OnUnary(opcode); }
Result TypeChecker::OnStore(Opcode opcode, const Limits&) { return OnUnary(opcode); }
Result TypeChecker::OnMemorySize(const Limits&) { return OnUnary(Opcode::MemorySize); }
Result TypeChecker::OnMemoryGrow(const Limits&) { return OnUnary(Opcode::MemoryGrow); }
Result TypeChecker::OnMemoryFill(const Limits&) { return OnUnary(Opcode::MemoryFill); }
Result TypeChecker::OnMemoryInit(Index, const Limits&) { return OnUnary(Opcode::MemoryInit); }

Result TypeChecker::OnMemoryCopy(const Limits&, const Limits&) {
  return OnUnary(Opcode::MemoryCopy);
}

Result TypeChecker::OnSimdLaneOp(Opcode opcode, std::uint64_t lane) {
  // The 16 of "i8x16.extract_lane_s".
  const auto lanes = std::strtoul(std::strchr(opcode.GetName(), 'x') + 1, nullptr, 10);
  CHECK_RESULT(require_lane(error_callback_, lane, lanes));
  return OnUnary(opcode);
}

Result TypeChecker::OnSimdLoadLane(Opcode opcode, const Limits&, std::uint64_t lane) {
  CHECK_RESULT(require_lane(error_callback_, lane, sizeof(v128) / opcode.GetMemorySize()));
  return OnUnary(opcode);
}

Result TypeChecker::OnSimdStoreLane(Opcode opcode, const Limits& limits, std::uint64_t lane) {
  return OnSimdLoadLane(opcode, limits, lane);
}

Result TypeChecker::OnSimdShuffleOp(Opcode opcode, v128 lanes) {
  for (int i = 0; i < 16; ++i) CHECK_RESULT(require_lane(error_callback_, lanes.u8(i), 32));
  return OnUnary(opcode);
}

// Variables, and instructions of any type

Result TypeChecker::OnLocalGet(Type type) { return OnConst(type); }
Result TypeChecker::OnGlobalGet(Type type) { return OnConst(type); }
Result TypeChecker::OnLocalSet(Type type) { return PopAndCheck1Type(type, "local.set"); }
Result TypeChecker::OnGlobalSet(Type type) { return PopAndCheck1Type(type, "global.set"); }
Result TypeChecker::OnDrop() { return PopAndCheck1Type(Type::Any, "drop"); }

Result TypeChecker::OnLocalTee(Type type) {
  CHECK_RESULT(PopAndCheck1Type(type, "local.tee"));
  return OnConst(type);
}

Result TypeChecker::OnRefIsNullExpr() {
  Type type;
  PeekType(0, &type);
  return PopAndCheckCall({type.IsRef() ? type : Type(Type::FuncRef)}, {Type::I32}, "ref.is_null");
}

Result TypeChecker::OnSelect(const TypeVector& result_types) {
  CHECK_RESULT(PopAndCheck1Type(Type::I32, "select"));
  Type type = result_types.empty() ? Type(Type::Any) : result_types.front();
  for (Index depth = 0; depth < 2 && type == Type::Any; ++depth) PeekType(depth, &type);
  if (type == Type::Void || (result_types.empty() && type.IsRef()))
    return fail(error_callback_, "type mismatch in select, expected two numbers or vectors");
  return PopAndCheckCall({type, type}, {type}, "select");
}

// Control

void TypeChecker::PushLabel(LabelType label_type, const TypeVector& param_types,
                            const TypeVector& result_types) {
  label_stack_.emplace_back(label_type, param_types, result_types, type_stack_.size());
  type_stack_.append_range(param_types);
}

Result TypeChecker::BeginFunction(const TypeVector& sig) {
  type_stack_.clear();
  PushLabel(LabelType::Func, {}, sig);
  return Result::Ok;
}

Result TypeChecker::OnBlock(const TypeVector& param_types, const TypeVector& result_types) {
  CHECK_RESULT(PopAndCheckSignature(param_types, "a block's parameters"));
  PushLabel(LabelType::Block, param_types, result_types);
  return Result::Ok;
}

Result TypeChecker::OnLoop(const TypeVector& param_types, const TypeVector& result_types) {
  CHECK_RESULT(OnBlock(param_types, result_types));
  label_stack_.back().label_type = LabelType::Loop;
  return Result::Ok;
}

Result TypeChecker::OnIf(const TypeVector& param_types, const TypeVector& result_types) {
  CHECK_RESULT(PopAndCheck1Type(Type::I32, "if"));
  CHECK_RESULT(OnBlock(param_types, result_types));
  label_stack_.back().label_type = LabelType::If;
  return Result::Ok;
}

Result TypeChecker::CheckTypeStackEnd(const char* desc) {
  const Label& block = label_stack_.back();
  CHECK_RESULT(PopAndCheckSignature(block.result_types, desc));
  if (type_stack_.size() == block.type_stack_limit) return Result::Ok;
  return fail(error_callback_, std::format("type mismatch in {}, {} is left over", desc,
                                           spelling_of(type_stack_.back())));
}

Result TypeChecker::OnElse() {
  CHECK_RESULT(CheckTypeStackEnd("the results of an if"));
  Label& block = label_stack_.back();
  block.label_type = LabelType::Else;
  block.unreachable = false;
  type_stack_.append_range(block.param_types);
  return Result::Ok;
}

Result TypeChecker::OnEnd() {
  if (label_stack_.back().label_type == LabelType::If) CHECK_RESULT(OnElse());
  CHECK_RESULT(CheckTypeStackEnd(label_stack_.size() == 1 ? "the function's results"
                                                          : "the results of a block"));
  type_stack_.append_range(label_stack_.back().result_types);
  label_stack_.pop_back();
  return Result::Ok;
}

Result TypeChecker::EndFunction() { return OnEnd(); }

Result TypeChecker::OnUnreachable() {
  label_stack_.back().unreachable = true;
  type_stack_.resize(label_stack_.back().type_stack_limit);
  return Result::Ok;
}

Result TypeChecker::OnBr(Index depth) {
  Label* target = nullptr;
  GetLabel(depth, &target);
  CHECK_RESULT(PopAndCheckSignature(target->br_types(), "a branch"));
  return OnUnreachable();
}

Result TypeChecker::OnReturn() { return OnBr(label_stack_.size() - 1); }

Result TypeChecker::OnBrIf(Index depth) {
  Label* target = nullptr;
  GetLabel(depth, &target);
  CHECK_RESULT(PopAndCheck1Type(Type::I32, "br_if"));
  return PopAndCheckCall(target->br_types(), target->br_types(), "br_if");
}

Result TypeChecker::BeginBrTable() {
  br_table_sig_ = nullptr;
  return PopAndCheck1Type(Type::I32, "br_table");
}

Result TypeChecker::OnBrTableTarget(Index depth) {
  Label* target = nullptr;
  GetLabel(depth, &target);
  TypeVector& types = target->br_types();
  if (br_table_sig_ != nullptr && br_table_sig_->size() != types.size())
    return fail(error_callback_, "br_table labels take different numbers of values");
  br_table_sig_ = &types;

  // Each target sees the same operands.
  const std::size_t kept = type_stack_.size() - std::min(type_stack_.size(), types.size());
  const TypeVector operands(std::from_range, type_stack_ | std::views::drop(kept));
  CHECK_RESULT(PopAndCheckSignature(types, "br_table"));
  type_stack_.resize(kept);
  type_stack_.append_range(operands);
  return Result::Ok;
}

Result TypeChecker::EndBrTable() { return OnUnreachable(); }

Result TypeChecker::OnCall(const TypeVector& param_types, const TypeVector& result_types) {
  return PopAndCheckCall(param_types, result_types, "call");
}

Result TypeChecker::OnCallIndirect(const TypeVector& param_types, const TypeVector& result_types,
                                   const Limits&) {
  CHECK_RESULT(PopAndCheck1Type(Type::I32, "call_indirect"));
  return PopAndCheckCall(param_types, result_types, "call_indirect");
}

}  // namespace wabt
// NOLINTEND(readability-identifier-naming, modernize-pass-by-value)
