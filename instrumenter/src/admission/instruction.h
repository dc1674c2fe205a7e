// Decodes one instruction, and refuses any that the contract does not allow.
#pragma once

#include <wabt/opcode.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "admission/reader.h"

namespace drydock {

// The families of instructions that share their immediates and their typing rule.
enum class Form : std::uint8_t {
  Special,
  Unary,
  Binary,
  Ternary,
  Load,
  Store,
  Lane,
  LoadLane,
  StoreLane,
};

struct Instruction {
  wabt::Opcode opcode;
  Form form = Form::Special;
  std::uint32_t price = 0;
  std::string_view bytes;
  // A label, function, type, local, global, segment or lane, or the table of table.size.
  std::uint32_t index = 0;
  std::uint32_t table = 0;
  // A block's type is this result, or `index` when it has a type index, or neither.
  std::optional<ValueType> type;
  bool has_type_index = false;
  // The value of an integer constant.
  std::int64_t integer = 0;
  // The labels of a br_table but its default, which is `index`.
  std::vector<std::uint32_t> targets;
};

// Overwrites `instruction`, so that a loop over a body allocates nothing.
void read_instruction(Reader& reader, Instruction& instruction);

}  // namespace drydock
