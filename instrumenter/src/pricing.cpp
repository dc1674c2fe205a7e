#include "pricing.h"

#include <wabt/leb128.h>
#include <wabt/stream.h>

#include <array>
#include <ranges>
#include <utility>
#include <vector>

#include "admission/instruction.h"
#include "drydock/contract/limits.h"
#include "drydock/contract/prices.h"

namespace drydock {
namespace {

using wabt::Opcode;
using namespace std::string_literals;

std::string unsigned_leb(std::size_t value) {
  std::array<std::uint8_t, 5> bytes{};
  const auto size = wabt::WriteU32Leb128Raw(bytes.begin(), bytes.end(), value);
  return {bytes.begin(), bytes.begin() + size};
}

std::string code_of(Opcode opcode) { return opcode.GetBytes() | std::ranges::to<std::string>(); }

std::string i32_const(std::uint32_t value) {
  wabt::MemoryStream stream;
  wabt::WriteS32Leb128(&stream, value, "");
  return code_of(Opcode::I32Const).append_range(stream.output_buffer().data);
}

std::string sized(std::string_view bytes) { return unsigned_leb(bytes.size()).append(bytes); }

char code_of(ValueType type) { return static_cast<char>(type); }

class BodyPricer {
 public:
  BodyPricer(const Module& module, bool marks_heavy)
      : module_(module),
        marks_heavy_(marks_heavy),
        marker_(code_of(Opcode::Call) + unsigned_leb(module.functions.size())),
        heavy_marker_(code_of(Opcode::Call) + unsigned_leb(module.functions.size() + 1)) {}

  std::string price(const Function& function) {
    // Every call to it fails on depth, and it may have no room for more locals.
    if (function.weight > kMaxCallDepth)
      return unsigned_leb(0) + code_of(Opcode::Unreachable) + code_of(Opcode::End);

    Reader reader(module_.bytes, function);
    reader.skip_locals();
    body_ = reader.since(function.offset);
    blocks_ = {{Opcode::Block}};
    is_live_ = true;
    while (!blocks_.empty()) {
      read_instruction(reader, instruction_);
      if (is_live_ || closes_dead_code()) take();
    }
    return body_;
  }

 private:
  struct Block {
    Opcode opcode;
    // Whether control gets to its end other than by falling off the code just before it.
    bool is_joined = false;
  };

  bool closes_dead_code() {
    switch (instruction_.opcode) {
      case Opcode::Block:
      case Opcode::Loop:
      case Opcode::If: ++dead_blocks_; return false;
      case Opcode::Else: return dead_blocks_ == 0;
      case Opcode::End:
        if (dead_blocks_ == 0) return true;
        --dead_blocks_;
        return false;
      default: return false;
    }
  }

  void take() {
    run_price_ += instruction_.price;
    if (marks_heavy_ && instruction_.price >= kLeastHeavyPrice) heavy_price_ += instruction_.price;
    write_instruction();
    if (follow_control() || run_price_ >= kMaxRunPrice) end_run();
  }

  void write_instruction() {
    switch (instruction_.opcode) {
      // Data segments are all active, and so dropped before _start; nothing reads elements.
      case Opcode::Nop:
      case Opcode::DataDrop:
      case Opcode::ElemDrop: break;
      // Only an empty copy from offset 0 is in range, and its destination must still be.
      case Opcode::MemoryInit:
        run_ += code_of(Opcode::I32Or) + code_of(Opcode::If) + '\x40' +
                code_of(Opcode::Unreachable) + code_of(Opcode::End) + i32_const(0) + i32_const(0) +
                code_of(Opcode::MemoryFill) + '\0';
        break;
      case Opcode::TableSize: run_ += i32_const(module_.tables[instruction_.index].size); break;
      // All that code can learn of a reference is whether it is null.
      case Opcode::RefFunc:
        run_ += code_of(Opcode::GlobalGet) + unsigned_leb(module_.globals.size());
        break;
      default: run_ += instruction_.bytes;
    }
  }

  // Returns whether the instruction ends a run.
  bool follow_control() {
    switch (instruction_.opcode) {
      case Opcode::Block: blocks_.push_back({Opcode::Block}); return false;
      case Opcode::Loop:
      case Opcode::If: blocks_.push_back({instruction_.opcode}); return true;
      case Opcode::Else:
        blocks_.back() = {Opcode::Else, blocks_.back().is_joined || is_live_};
        is_live_ = true;
        return true;
      case Opcode::End: close_block(); return true;
      case Opcode::BrIf: join(instruction_.index); return true;
      case Opcode::BrTable:
        for (const std::uint32_t label : instruction_.targets) join(label);
        [[fallthrough]];
      case Opcode::Br: join(instruction_.index); [[fallthrough]];
      case Opcode::Return:
      case Opcode::Unreachable: is_live_ = false; return true;
      // The count is read or tested after these, so what follows must not be paid yet.
      case Opcode::Call:
      case Opcode::CallIndirect:
      case Opcode::MemoryCopy:
      case Opcode::MemoryFill:
      case Opcode::MemoryInit:
      case Opcode::MemoryGrow: return true;
      default: return false;
    }
  }

  void join(std::uint32_t label) {
    Block& target = blocks_[blocks_.size() - 1 - label];
    if (target.opcode != Opcode::Loop) target.is_joined = true;
  }

  void close_block() {
    is_live_ = is_live_ || blocks_.back().is_joined || blocks_.back().opcode == Opcode::If;
    blocks_.pop_back();
    // What follows is dropped, so the validator must learn that it is dead.
    if (!is_live_ && !blocks_.empty()) run_ += code_of(Opcode::Unreachable);
  }

  void end_run() {
    if (run_price_ != 0) body_ += i32_const(run_price_) + marker_;
    if (heavy_price_ != 0) body_ += i32_const(std::exchange(heavy_price_, 0)) + heavy_marker_;
    body_ += run_;
    run_.clear();
    run_price_ = 0;
  }

  const Module& module_;
  bool marks_heavy_;
  std::string marker_;
  std::string heavy_marker_;
  Instruction instruction_;
  std::string body_;
  std::string run_;
  std::uint32_t run_price_ = 0;
  std::uint32_t heavy_price_ = 0;
  std::vector<Block> blocks_;
  bool is_live_ = true;
  std::size_t dead_blocks_ = 0;
};

class Section {
 public:
  explicit Section(char id) : id_(id) {}

  void add(std::string_view entry) {
    entries_ += entry;
    ++count_;
  }

  std::string bytes() const { return id_ + sized(unsigned_leb(count_) + entries_); }

 private:
  char id_;
  std::size_t count_ = 0;
  std::string entries_;
};

std::string type_entry(const FunctionType& type) {
  const auto list = [](const std::vector<ValueType>& types) {
    return sized({reinterpret_cast<const char*>(types.data()), types.size()});
  };
  return '\x60' + list(type.params) + list(type.results);
}

// Globals and the memory get their real definitions when the module is written out again.
std::string import_of(std::string_view description) { return "\0\0"s.append(description); }

}  // namespace

std::string price(const Module& module, bool marks_heavy) {
  Section types(1);
  Section imports(2);
  Section functions(3);
  Section code(10);

  for (const FunctionType& type : module.types) types.add(type_entry(type));
  BodyPricer pricer(module, marks_heavy);
  for (const Function& function : module.functions) {
    if (function.size == 0) {
      imports.add(import_of('\0' + unsigned_leb(function.type)));
    } else {
      functions.add(unsigned_leb(function.type));
      code.add(sized(pricer.price(function)));
    }
  }
  types.add(type_entry({.params = {ValueType::I32}, .results = {}}));
  for (int markers = marks_heavy ? 2 : 1; markers > 0; --markers) {
    functions.add(unsigned_leb(module.types.size()));
    code.add(sized(unsigned_leb(0) + code_of(Opcode::End)));
  }

  for (const Table& table : module.tables)
    imports.add(import_of(std::string{1, code_of(table.element), 0, 0}));
  imports.add(import_of(std::string{2, 0, 0}));
  for (const Global& global : module.globals)
    imports.add(import_of(std::string{3, code_of(global.initial.type), 1}));
  imports.add(import_of(std::string{3, code_of(ValueType::FuncRef), 0}));

  return "\0asm\1\0\0\0"s + types.bytes() + imports.bytes() + functions.bytes() + code.bytes();
}

}  // namespace drydock
