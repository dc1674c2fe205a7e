// What admission learns about a module. It points into the submitted bytes, which must outlive it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace drydock {

// The values are those of the binary format.
enum class ValueType : std::uint8_t {
  I32 = 0x7f,
  I64 = 0x7e,
  F32 = 0x7d,
  F64 = 0x7c,
  V128 = 0x7b,
  FuncRef = 0x70,
  ExternRef = 0x6f,
};

struct FunctionType {
  std::vector<ValueType> params;
  std::vector<ValueType> results;
};

struct Function {
  std::uint32_t type = 0;
  // What a call to it adds to the call depth; 0 for an import.
  std::uint32_t weight = 0;
  // Where its locals and code lie in the file; empty for an import.
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

// Tables never change, so their contents are known here: `size` slots from `first_slot`.
struct Table {
  ValueType element;
  std::uint32_t size = 0;
  std::uint32_t first_slot = 0;
};

// Little-endian bits. A reference is 0 when null, and otherwise a function's index plus 1.
struct Constant {
  ValueType type;
  std::array<std::uint8_t, 16> bits{};
};

struct Global {
  Constant initial;
  bool is_mutable = false;
};

struct DataSegment {
  std::uint32_t address = 0;
  std::string_view bytes;
};

// How much of each limit the module uses, where its other fields do not tell.
struct Usage {
  std::uint64_t locals = 0;
  std::uint64_t function_locals = 0;
  std::uint64_t nesting = 0;
  std::uint64_t type_arity = 0;
  std::uint64_t branch_targets = 0;
  std::uint64_t branch_work = 0;
  std::uint64_t multi_value_work = 0;
};

struct Module {
  std::string_view bytes;
  std::vector<FunctionType> types;
  // The names of the WASI functions that come first in `functions`.
  std::vector<std::string_view> imports;
  std::vector<Function> functions;
  std::vector<Table> tables;
  std::vector<std::optional<std::uint32_t>> slots;
  std::vector<Global> globals;
  std::vector<DataSegment> data;
  std::uint32_t initial_pages = 0;
  std::uint32_t maximum_pages = 0;
  // The function exported as `_start`.
  std::uint32_t entry = 0;
  // False when a segment overruns its memory or table: the module is valid, and start-up crashes.
  bool segments_fit = true;
  // The part of the file that pays the docking fee.
  std::size_t code_bytes = 0;
  std::uint32_t heaviest_weight = 0;
  Usage usage;
  // The contents of the custom section "name", unchecked.
  std::string_view name_section;
};

// Where the stack starts, in a module that keeps its pointer as LLVM does: in global 0, going down.
std::optional<std::uint32_t> stack_top(const Module& module);

std::string_view name_of(ValueType type);

// "(i32, i64) -> (i32)"
std::string text_of(const FunctionType& type);

}  // namespace drydock
