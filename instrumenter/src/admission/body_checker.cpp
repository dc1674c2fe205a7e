#include "admission/body_checker.h"

#include <algorithm>
#include <cstring>
#include <ctime>
#include <format>
#include <ranges>

#include "drydock/contract/limits.h"

namespace drydock {
namespace {

using wabt::Opcode;

constexpr Limit kLocals{"rejected_too_large", "Locals in all functions", kMaxLocals,
                        "Build with optimisation (-O2 or --release), which shares locals."};
constexpr Limit kFunctionLocals{"rejected_control", "Locals in one function", kMaxFunctionLocals,
                                "Browsers refuse more. Build with -O2, or split the function."};
constexpr Limit kNesting{"rejected_control", "Nested blocks", kMaxNesting,
                         "Split the function, or turn its largest switch into a lookup table."};
constexpr Limit kBranchWork{"rejected_control", "br_table targets times the blocks around them",
                            kMaxBranchWork, "Turn the largest switches into lookup tables."};
constexpr Limit kMultiValueWork{"rejected_control", "Multi-value blocks times types times values",
                                kMaxMultiValueWork, "Build with -mno-multivalue."};

// The operand stack is the one thing that can outgrow the file: 8 bytes a value, and twice that
// while it moves.
constexpr std::size_t kMaxHeight = kMaxCheckBytes / 32;

wabt::Type wabt_type(ValueType type) { return static_cast<int>(type) - 0x80; }

wabt::TypeVector wabt_types(const std::vector<ValueType>& types) {
  return types | std::views::transform(wabt_type) | std::ranges::to<wabt::TypeVector>();
}

void raise(std::uint64_t& greatest, std::uint64_t value) { greatest = std::max(greatest, value); }

}  // namespace

std::chrono::nanoseconds thread_cpu_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

BodyChecker::BodyChecker(Module& module, const Declarations& declarations,
                         std::chrono::nanoseconds started)
    : module_(module),
      declarations_(declarations),
      started_(started),
      types_(wabt::Features(), no_concrete_types_) {
  for (const FunctionType& type : module.types)
    signatures_.push_back({wabt_types(type.params), wabt_types(type.results)});
  types_.set_error_callback([this](const char* message) {
    if (type_error_.empty()) type_error_ = message;
  });
}

void BodyChecker::check(Reader& reader, Function& function) {
  const Signature& signature = signatures_[function.type];
  read_locals(reader, signature);
  types_.BeginFunction(signature.results);
  std::size_t height = signature.results.size();
  for (open_blocks_ = 1; open_blocks_ > 0;) {
    reader.mark();
    read_instruction(reader, instruction_);
    if (wabt::Failed(check_instruction()) || !type_error_.empty()) refuse_invalid(type_error_);
    height = std::max(height, types_.type_stack_size());
    if (height > kMaxHeight) refuse_too_dense();
    watch_the_clock();
  }
  function.weight = static_cast<std::uint32_t>(kFrameWeight + locals_.size() + height);
  module_.heaviest_weight = std::max(module_.heaviest_weight, function.weight);
}

void BodyChecker::read_locals(Reader& reader, const Signature& signature) {
  locals_ = signature.params;
  for (std::uint32_t groups = reader.length(); groups > 0; --groups) {
    const std::uint64_t total = locals_.size() + std::uint64_t{reader.u32()};
    require_within(kFunctionLocals, total);
    locals_.resize(total, wabt_type(reader.value_type()));
  }
  raise(module_.usage.function_locals, locals_.size());
  require_within(kLocals, module_.usage.locals += locals_.size());
}

wabt::Result BodyChecker::check_instruction() {
  const Opcode opcode = instruction_.opcode;
  switch (instruction_.form) {
    case Form::Unary: return types_.OnUnary(opcode);
    case Form::Binary: return types_.OnBinary(opcode);
    case Form::Ternary: return types_.OnTernary(opcode);
    case Form::Load: return types_.OnLoad(opcode, memory());
    case Form::Store: return types_.OnStore(opcode, memory());
    case Form::Lane: return types_.OnSimdLaneOp(opcode, instruction_.index);
    case Form::LoadLane: return types_.OnSimdLoadLane(opcode, memory(), instruction_.index);
    case Form::StoreLane: return types_.OnSimdStoreLane(opcode, memory(), instruction_.index);
    case Form::Special: break;
  }
  switch (opcode) {
    case Opcode::I32Const:
    case Opcode::I64Const:
    case Opcode::F32Const:
    case Opcode::F64Const:
    case Opcode::V128Const: return types_.OnConst(opcode.GetResultType());
    case Opcode::I8X16Shuffle: {
      v128 lanes;
      std::memcpy(&lanes, instruction_.bytes.end() - sizeof lanes, sizeof lanes);
      return types_.OnSimdShuffleOp(opcode, lanes);
    }
    case Opcode::Drop: return types_.OnDrop();
    case Opcode::Select: return types_.OnSelect({});
    case Opcode::SelectT: return types_.OnSelect({wabt_type(*instruction_.type)});
    case Opcode::LocalGet:
    case Opcode::LocalSet:
    case Opcode::LocalTee:
    case Opcode::GlobalGet:
    case Opcode::GlobalSet: return check_variable();
    case Opcode::MemorySize:
    case Opcode::MemoryGrow:
    case Opcode::MemoryCopy:
    case Opcode::MemoryFill:
    case Opcode::MemoryInit:
    case Opcode::DataDrop: return check_memory();
    case Opcode::RefNull:
    case Opcode::RefIsNull:
    case Opcode::RefFunc:
    case Opcode::TableSize:
    case Opcode::ElemDrop: return check_reference();
    default: return check_control();
  }
}

wabt::Result BodyChecker::check_control() {
  switch (instruction_.opcode) {
    case Opcode::Nop: return wabt::Result::Ok;
    case Opcode::Unreachable: return types_.OnUnreachable();
    case Opcode::Block:
    case Opcode::Loop:
    case Opcode::If: return open_block();
    case Opcode::Else: {
      wabt::TypeChecker::Label* label = nullptr;
      types_.GetLabel(0, &label);
      if (label->label_type != wabt::LabelType::If) refuse_invalid("an else has no if");
      return types_.OnElse();
    }
    case Opcode::End: return --open_blocks_ == 0 ? types_.EndFunction() : types_.OnEnd();
    case Opcode::Br:
    case Opcode::BrIf:
      require_index("label", instruction_.index, open_blocks_);
      return instruction_.opcode == Opcode::Br ? types_.OnBr(instruction_.index)
                                               : types_.OnBrIf(instruction_.index);
    case Opcode::BrTable: return check_branch_table();
    case Opcode::Return: return types_.OnReturn();
    case Opcode::Call: {
      require_index("function", instruction_.index, module_.functions.size());
      const Signature& callee = signatures_[module_.functions[instruction_.index].type];
      return types_.OnCall(callee.params, callee.results);
    }
    case Opcode::CallIndirect: return check_indirect_call();
    default: refuse_invalid(std::format("{} is not known", instruction_.opcode.GetName()));
  }
}

wabt::Result BodyChecker::check_variable() {
  const std::uint32_t index = instruction_.index;
  const Opcode opcode = instruction_.opcode;
  if (opcode == Opcode::GlobalGet || opcode == Opcode::GlobalSet) {
    require_index("global", index, module_.globals.size());
    const Global& global = module_.globals[index];
    if (opcode == Opcode::GlobalGet) return types_.OnGlobalGet(wabt_type(global.initial.type));
    if (!global.is_mutable) refuse_invalid(std::format("global {} is immutable", index));
    return types_.OnGlobalSet(wabt_type(global.initial.type));
  }
  require_index("local", index, locals_.size());
  if (opcode == Opcode::LocalGet) return types_.OnLocalGet(locals_[index]);
  return opcode == Opcode::LocalSet ? types_.OnLocalSet(locals_[index])
                                    : types_.OnLocalTee(locals_[index]);
}

wabt::Result BodyChecker::check_memory() {
  switch (instruction_.opcode) {
    case Opcode::MemorySize: return types_.OnMemorySize(memory());
    case Opcode::MemoryGrow: return types_.OnMemoryGrow(memory());
    case Opcode::MemoryCopy: return types_.OnMemoryCopy(memory(), memory());
    case Opcode::MemoryFill: return types_.OnMemoryFill(memory());
    case Opcode::MemoryInit:
      require_data_segment();
      return types_.OnMemoryInit(instruction_.index, memory());
    default: require_data_segment(); return wabt::Result::Ok;
  }
}

wabt::Result BodyChecker::check_reference() {
  const std::uint32_t index = instruction_.index;
  switch (instruction_.opcode) {
    case Opcode::RefNull: return types_.OnConst(wabt_type(*instruction_.type));
    case Opcode::RefIsNull: return types_.OnRefIsNullExpr();
    case Opcode::RefFunc:
      require_index("function", index, module_.functions.size());
      if (!declarations_.referable[index])
        refuse_invalid(std::format("ref.func names function {}, which is not declared", index));
      return types_.OnConst(wabt::Type::FuncRef);
    case Opcode::TableSize:
      require_index("table", index, module_.tables.size());
      return types_.OnConst(wabt::Type::I32);
    default:
      require_index("element segment", index, declarations_.element_segments);
      return wabt::Result::Ok;
  }
}

wabt::Result BodyChecker::open_block() {
  require_within(kNesting, open_blocks_);
  raise(module_.usage.nesting, open_blocks_++);

  Signature single;
  if (instruction_.type) single.results = {wabt_type(*instruction_.type)};
  if (instruction_.has_type_index) require_index("type", instruction_.index, signatures_.size());
  const auto& [params, results] =
      instruction_.has_type_index ? signatures_[instruction_.index] : single;
  if (!params.empty() || results.size() > 1) {
    module_.usage.multi_value_work += signatures_.size() * (params.size() + results.size() + 1);
    require_within(kMultiValueWork, module_.usage.multi_value_work);
  }

  if (instruction_.opcode == Opcode::If) return types_.OnIf(params, results);
  return instruction_.opcode == Opcode::Loop ? types_.OnLoop(params, results)
                                             : types_.OnBlock(params, results);
}

wabt::Result BodyChecker::check_branch_table() {
  Usage& usage = module_.usage;
  raise(usage.branch_targets, instruction_.targets.size());
  usage.branch_work += (instruction_.targets.size() + 1) * (open_blocks_ + usage.type_arity);
  require_within(kBranchWork, usage.branch_work);

  wabt::Result result = types_.BeginBrTable();
  const auto check_target = [&](std::uint32_t label) {
    require_index("label", label, open_blocks_);
    if (wabt::Succeeded(result)) result = types_.OnBrTableTarget(label);
  };
  std::ranges::for_each(instruction_.targets, check_target);
  check_target(instruction_.index);
  return result | types_.EndBrTable();
}

wabt::Result BodyChecker::check_indirect_call() {
  require_index("type", instruction_.index, signatures_.size());
  require_index("table", instruction_.table, module_.tables.size());
  if (module_.tables[instruction_.table].element != ValueType::FuncRef)
    refuse_invalid("call_indirect needs a table of functions");
  const Signature& callee = signatures_[instruction_.index];
  return types_.OnCallIndirect(callee.params, callee.results, limits_);
}

// wabt asks a memory's limits only whether it is a 64-bit one.
const wabt::Limits& BodyChecker::memory() const {
  if (!declarations_.has_memory) refuse_index("memory", 0);
  return limits_;
}

void BodyChecker::require_data_segment() const {
  if (!declarations_.data_segments) refuse_invalid("the data count section is missing");
  require_index("data segment", instruction_.index, *declarations_.data_segments);
}

void BodyChecker::watch_the_clock() {
  if (++instructions_ % 16'384 != 0) return;
  if (thread_cpu_time() - started_ > std::chrono::seconds(kMaxCheckSeconds))
    refuse("rejected_control",
           std::format("Checking takes more than {} s of CPU", kMaxCheckSeconds),
           "Simplify the control structure of the largest functions.");
}

}  // namespace drydock
