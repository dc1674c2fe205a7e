// Meters one function, in one pass over its submitted bytes.
//
// The call depth and the fuel that are left travel as two more parameters, and the fuel comes back
// as one more result, so both stay in registers. The prices of a straight run add up in a debt that
// is paid when the run ends. Nothing is paid in advance, so only an engine that is truly late fails
// a test.

#include "meter/body.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "admission/instruction.h"
#include "drydock/contract/limits.h"
#include "drydock/contract/preview1.h"
#include "drydock/contract/prices.h"
#include "drydock/runtime/stops.h"
#include "meter/code.h"
#include "meter/meter.h"
#include "meter/nans.h"

namespace drydock::browser {
namespace {

using wabt::Opcode;

// The most that a function runs without a test. A call has one on each side, so a fault comes at
// most twice this far past the limit.
constexpr std::int64_t kMaxGap = kMaxOverrun / 4;
constexpr std::uint8_t kNoResults = 0x40;

class BodyMeter {
 public:
  BodyMeter(const Layout& layout, std::size_t function)
      : layout_(layout),
        module_(layout.module),
        function_(module_.functions[function]),
        type_(module_.types[function_.type]),
        depth_(type_.params.size()),
        fuel_(depth_ + 1),
        first_scratch_(fuel_ + 1) {}

  // The block around it all is where a failed test goes.
  void open(std::size_t function, bool is_in_table) {
    if (layout_.traces_calls) code_.i32(static_cast<std::int32_t>(function)).call(kEnter);
    if (is_in_table) expect_fault(kUnmarkedFault);
    code_.op(Opcode::Block).byte(kNoResults);
    code_.get(depth_).get(fuel_).op(Opcode::I64Or).i64(0).op(Opcode::I64LtS).op(Opcode::BrIf, 0);
  }

  void forward_to_wasi(std::string_view name) {
    code_.get(fuel_).i32(static_cast<std::int32_t>(*preview1_index(name)));
    for (std::size_t i = 0; i < kMaxWasiArguments; ++i) {
      if (i >= type_.params.size())
        code_.i64(0);
      else if (code_.get(i); type_.params[i] == ValueType::I32)
        code_.op(Opcode::I64ExtendI32U);
    }
    code_.call(kCallWasi);
    if (type_.results.empty()) code_.op(Opcode::Drop);
    code_.call(kFuelLeft).set(fuel_);
  }

  void copy_code() {
    // Every call to it fails on depth, and it may have no room for more locals.
    if (function_.weight > kMaxCallDepth) {
      code_.op(Opcode::Unreachable);
      return;
    }
    Reader reader(module_.bytes, function_);
    for (std::uint32_t groups = local_groups_ = reader.length(); groups > 0; --groups) {
      const std::uint32_t count = reader.u32();
      locals_.index(count).type(reader.value_type());
      first_scratch_ += count;
    }
    // This block takes the place of the function's own label.
    code_.op(Opcode::Block).integer(static_cast<std::int64_t>(layout_.body_type(function_.type)));
    for (blocks_ = {0}; !blocks_.empty();) {
      read_instruction(reader, instruction_);
      debt_ += instruction_.price;
      gap_ += instruction_.price;
      take_instruction();
      if (gap_ > kMaxGap) test();
    }
  }

  std::string close() {
    leave();
    code_.end();
    code_.i32(kDrydockLate).i32(kDrydockTooDeep).get(fuel_).i64(0).op(Opcode::I64LtS);
    code_.op(Opcode::Select).op(Opcode::GlobalSet, layout_.fault_global());
    code_.op(Opcode::Unreachable).end();
    for (const ValueType type : scratch_) locals_.index(1).type(type);
    return Code()
        .index(local_groups_ + scratch_.size())
        .raw(locals_.bytes())
        .raw(code_.bytes())
        .bytes();
  }

 private:
  void take_instruction() {
    const std::uint32_t index = instruction_.index;
    switch (instruction_.opcode) {
      case Opcode::Block:
      case Opcode::Loop:
      case Opcode::If: open_block(); break;
      case Opcode::Else:
      case Opcode::End: close_block(); break;
      case Opcode::Br:
      case Opcode::BrIf:
      case Opcode::BrTable: branch(); break;
      case Opcode::Return: leave(); break;
      case Opcode::Call:
        push_meters(module_.functions[index].weight);
        code_.call(Layout::function(index)).set(fuel_);
        test();
        break;
      case Opcode::CallIndirect: call_indirect(); break;
      case Opcode::LocalGet:
      case Opcode::LocalSet:
      case Opcode::LocalTee:
        code_.op(instruction_.opcode, index < depth_ ? index : index + 2);
        break;
      case Opcode::GlobalSet:
        if (layout_.traces_calls && index == 0 && stack_top(module_)) code_.call(kMoveStack);
        copy();
        break;
      case Opcode::MemoryCopy:
      case Opcode::MemoryFill:
      case Opcode::MemoryInit: charge_bulk(); break;
      case Opcode::MemoryGrow:
        push_fuel();
        code_.call(kGrowMemory).call(kFuelLeft).set(fuel_);
        test();
        break;
      // Data segments are all active, and so dropped before _start; nothing reads elements.
      case Opcode::DataDrop:
      case Opcode::ElemDrop: break;
      // All that code can learn of a reference is whether it is null.
      case Opcode::RefFunc: code_.op(Opcode::RefFunc, layout_.start_function()); break;
      default: take_operator();
    }
  }

  void copy() { code_.raw(instruction_.bytes); }

  std::size_t scratch(ValueType type) {
    if (!std::ranges::contains(scratch_, type)) scratch_.push_back(type);
    return first_scratch_ + (std::ranges::find(scratch_, type) - scratch_.begin());
  }

  // Paying and testing

  void push_fuel() {
    code_.get(fuel_);
    if (debt_ != 0) code_.i64(std::exchange(debt_, 0)).op(Opcode::I64Sub);
  }

  void pay() {
    if (debt_ == 0) return;
    push_fuel();
    code_.set(fuel_);
  }

  void test() {
    pay();
    gap_ = 0;
    code_.get(fuel_).i64(0).op(Opcode::I64LtS).op(Opcode::BrIf, blocks_.size());
  }

  void charge_bulk() {
    const std::size_t length = scratch(ValueType::I32);
    code_.tee(length);
    expect_fault(kDrydockOutOfBounds);
    // The metered module's one segment is empty, as every submitted one is by now.
    if (instruction_.opcode == Opcode::MemoryInit)
      code_.op(Opcode::MemoryInit, 0).byte(0);
    else
      copy();
    expect_fault(kUnmarkedFault);
    code_.get(fuel_).get(length).op(Opcode::I64ExtendI32U);
    code_.i64(std::countr_zero(kBulkBytesPerInstruction)).op(Opcode::I64ShrU);
    code_.op(Opcode::I64Sub).set(fuel_);
    test();
  }

  // Control flow. No debt crosses an edge.

  void open_block() {
    if (instruction_.opcode != Opcode::Block) pay();
    copy();
    blocks_.push_back(instruction_.opcode == Opcode::If ? gap_ : 0);
    if (instruction_.opcode == Opcode::Loop) test();
  }

  void close_block() {
    pay();
    copy();
    gap_ = blocks_.back() = std::max(gap_, blocks_.back());
    if (instruction_.opcode == Opcode::End) blocks_.pop_back();
  }

  void branch() {
    const auto reach = [this](std::uint32_t label) {
      std::int64_t& gap = blocks_[blocks_.size() - 1 - label];
      gap = std::max(gap, gap_);
    };
    reach(instruction_.index);
    if (instruction_.opcode == Opcode::BrTable) std::ranges::for_each(instruction_.targets, reach);
    pay();
    copy();
  }

  void leave() {
    if (layout_.traces_calls) code_.call(kLeave);
    push_fuel();
    code_.op(Opcode::Return);
  }

  // The callee tests both.
  void push_meters(std::uint32_t weight) {
    code_.get(depth_).i64(weight).op(Opcode::I64Sub);
    push_fuel();
  }

  void call_indirect() {
    const std::size_t slot = scratch(ValueType::I32);
    code_.set(slot);
    push_meters(module_.heaviest_weight);
    expect_fault(kDrydockBadIndirectCall);
    code_.get(slot).op(Opcode::CallIndirect, layout_.function_type(instruction_.index));
    code_.index(instruction_.table).set(fuel_);
    test();
  }

  // Faults. Each browser words its traps in its own way, so the code says what a trap would mean.

  void expect_fault(std::int32_t fault) {
    code_.i32(fault).op(Opcode::GlobalSet, layout_.fault_global());
  }

  // For an instruction that fails in one way when its last operand passes `test`, or else
  // overflows.
  void copy_with_fault(DrydockStop fault, ValueType type, Opcode test) {
    const std::size_t operand = scratch(type);
    code_.tee(operand).i32(fault).i32(kDrydockIntegerOverflow).get(operand);
    if (test.GetParamType2() != wabt::Type::Void) code_.get(operand);
    code_.op(test).op(Opcode::Select).op(Opcode::GlobalSet, layout_.fault_global());
    copy();
    expect_fault(kUnmarkedFault);
  }

  void take_operator() {
    switch (instruction_.opcode) {
      case Opcode::Unreachable:
        expect_fault(kDrydockUnreachable);
        copy();
        break;
      case Opcode::I32DivS:
      case Opcode::I32DivU:
      case Opcode::I32RemS:
      case Opcode::I32RemU:
        copy_with_fault(kDrydockDivisionByZero, ValueType::I32, Opcode::I32Eqz);
        break;
      case Opcode::I64DivS:
      case Opcode::I64DivU:
      case Opcode::I64RemS:
      case Opcode::I64RemU:
        copy_with_fault(kDrydockDivisionByZero, ValueType::I64, Opcode::I64Eqz);
        break;
      case Opcode::I32TruncF32S:
      case Opcode::I32TruncF32U:
      case Opcode::I64TruncF32S:
      case Opcode::I64TruncF32U:
        copy_with_fault(kDrydockNanToInteger, ValueType::F32, Opcode::F32Ne);
        break;
      case Opcode::I32TruncF64S:
      case Opcode::I32TruncF64U:
      case Opcode::I64TruncF64S:
      case Opcode::I64TruncF64U:
        copy_with_fault(kDrydockNanToInteger, ValueType::F64, Opcode::F64Ne);
        break;
      default:
        copy();
        if (const NanShape* shape = nan_shape_of(instruction_.opcode))
          make_canonical(code_, *shape, scratch(shape->type));
    }
  }

  const Layout& layout_;
  const Module& module_;
  const Function& function_;
  const FunctionType& type_;
  std::size_t depth_;
  std::size_t fuel_;
  std::size_t first_scratch_;
  std::size_t local_groups_ = 0;
  std::vector<ValueType> scratch_;
  Code locals_;
  Code code_;
  Instruction instruction_;
  std::int64_t debt_ = 0;
  // The most that can have run since the last test: here, and on any edge to each open block's end.
  std::int64_t gap_ = 0;
  std::vector<std::int64_t> blocks_;
};

}  // namespace

std::string metered_body(const Layout& layout, std::size_t function, bool is_in_table) {
  BodyMeter meter(layout, function);
  meter.open(function, is_in_table);
  if (function < layout.module.imports.size())
    meter.forward_to_wasi(layout.module.imports[function]);
  else
    meter.copy_code();
  return meter.close();
}

}  // namespace drydock::browser
