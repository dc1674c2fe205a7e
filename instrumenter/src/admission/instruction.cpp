#include "admission/instruction.h"

#include <algorithm>
#include <array>
#include <bit>
#include <format>

#include "drydock/contract/limits.h"
#include "drydock/contract/prices.h"

namespace drydock {
namespace {

using wabt::Opcode;

constexpr Limit kBranchTargets{"rejected_control", "Targets of one br_table", kMaxBranchTargets,
                               "Browsers refuse more. Split the switch, or use a lookup table."};

struct CodeRange {
  std::uint8_t prefix;
  std::uint32_t first;
  std::uint32_t last;
  // Empty for the allowed instructions.
  std::optional<Feature> feature;
};

// Our own list, because wabt knows later proposals and private opcodes, and lets some through.
constexpr auto kCodeRanges = std::to_array<CodeRange>({
    {0, 0x00, 0x05, {}},
    {0, 0x06, 0x0a, Feature::Exceptions},
    {0, 0x0b, 0x11, {}},
    {0, 0x12, 0x13, Feature::TailCalls},
    {0, 0x14, 0x15, Feature::Gc},
    {0, 0x18, 0x19, Feature::Exceptions},
    {0, 0x1a, 0x1c, {}},
    {0, 0x1f, 0x1f, Feature::Exceptions},
    {0, 0x20, 0x24, {}},
    {0, 0x25, 0x26, Feature::TableChanges},
    {0, 0x28, 0xc4, {}},
    {0, 0xd0, 0xd2, {}},
    {0, 0xd3, 0xd6, Feature::Gc},
    {0xfb, 0x00, 0xb7, Feature::Gc},
    {0xfc, 0x00, 0x0b, {}},
    {0xfc, 0x0c, 0x0c, Feature::TableChanges},
    {0xfc, 0x0d, 0x0d, {}},
    {0xfc, 0x0e, 0x0f, Feature::TableChanges},
    {0xfc, 0x10, 0x10, {}},
    {0xfc, 0x11, 0x11, Feature::TableChanges},
    {0xfc, 0x12, 0x12, Feature::Other},
    {0xfc, 0x13, 0x16, Feature::WideArithmetic},
    {0xfc, 0x30, 0x31, Feature::Other},
    {0xfd, 0x00, 0xff, {}},
    {0xfd, 0x100, 0x114, Feature::RelaxedSimd},
    {0xfd, 0x120, 0x14f, Feature::Other},
    {0xfe, 0x00, 0x72, Feature::Threads},
});

const CodeRange* range_of(std::uint8_t prefix, std::uint32_t code) {
  const auto* range = std::ranges::find_if(kCodeRanges, [&](const CodeRange& row) {
    return row.prefix == prefix && row.first <= code && code <= row.last;
  });
  return range == kCodeRanges.end() ? nullptr : range;
}

Form form_of(Opcode opcode) {
  const bool gives = opcode.GetResultType() != wabt::Type::Void;
  const bool is_lane = std::string_view(opcode.GetName()).ends_with("_lane");
  if (opcode.GetMemorySize() != 0 && is_lane) return gives ? Form::LoadLane : Form::StoreLane;
  if (opcode.GetMemorySize() != 0) return gives ? Form::Load : Form::Store;
  if (std::string_view(opcode.GetName()).contains("_lane")) return Form::Lane;
  if (!gives || opcode == Opcode::MemoryGrow || opcode == Opcode::I8X16Shuffle ||
      opcode.GetParamType1() == wabt::Type::Void)
    return Form::Special;
  if (opcode.GetParamType2() == wabt::Type::Void) return Form::Unary;
  return opcode.GetParamType3() == wabt::Type::Void ? Form::Binary : Form::Ternary;
}

struct Facts {
  bool is_allowed = false;
  Form form = Form::Special;
  std::uint32_t price = 0;
};

const Facts& facts_of(Opcode opcode) {
  static const auto all = [] {
    std::array<Facts, Opcode::Invalid + 1> table;
    for (std::uint32_t i = 0; i < Opcode::Invalid; ++i) {
      const Opcode known = static_cast<Opcode::Enum>(i);
      const CodeRange* range = range_of(known.GetPrefix(), known.GetCode());
      const auto* row = std::ranges::find(kInstructionPrices, std::string_view(known.GetName()),
                                          &InstructionPrice::name);
      table[i] = {range != nullptr && !range->feature, form_of(known),
                  row == kInstructionPrices.end() ? 1 : row->price};
    }
    return table;
  }();
  return all[std::min<std::uint32_t>(opcode, Opcode::Invalid)];
}

Opcode read_opcode(Reader& reader) {
  const std::uint8_t first = reader.byte();
  const bool is_prefix = first >= 0xfb && first <= 0xfe;
  const std::uint8_t prefix = is_prefix ? first : 0;
  const std::uint32_t code = is_prefix ? reader.u32() : first;
  // wabt takes code 0 under any prefix for `unreachable`, and clamps large codes.
  const Opcode opcode = prefix == 0xfb ? Opcode(Opcode::Invalid) : Opcode::FromCode(prefix, code);
  if (facts_of(opcode).is_allowed) return opcode;

  const std::string number =
      is_prefix ? std::format("{:#04x} {:#04x}", prefix, code) : std::format("{:#04x}", code);
  const CodeRange* range = range_of(prefix, code);
  if (range == nullptr || !range->feature) refuse_invalid(number + " is not an instruction");
  refuse_feature(*range->feature, opcode.IsInvalid() ? "the opcode " + number : opcode.GetName());
}

void read_memory_index(Reader& reader) {
  if (reader.byte() != 0) refuse_invalid("a memory index is not the byte 0");
}

void read_memory_argument(Reader& reader, Opcode opcode) {
  const std::uint32_t alignment = reader.u32();
  if (alignment >= 64 && alignment < 128)
    refuse_feature(Feature::MultipleMemories, "an access that names its memory");
  if (std::cmp_greater(alignment, std::countr_zero(opcode.GetMemorySize())))
    refuse_invalid(std::format("{} is aligned to more than its size", opcode.GetName()));
  reader.u32();
}

void read_block_type(Reader& reader, Instruction& instruction) {
  const std::uint8_t first = reader.peek();
  instruction.type.reset();
  instruction.has_type_index = first < 0x40 || first >= 0x80;
  if (instruction.has_type_index) {
    const std::int64_t index = reader.s33();
    if (!std::in_range<std::uint32_t>(index)) refuse_invalid("a block has no valid type");
    instruction.index = static_cast<std::uint32_t>(index);
  } else if (first == 0x40) {
    reader.byte();
  } else {
    instruction.type = reader.value_type();
  }
}

void read_branch_table(Reader& reader, Instruction& instruction) {
  const std::uint32_t count = reader.length();
  require_within(kBranchTargets, count);
  instruction.targets.resize(count);
  for (std::uint32_t& target : instruction.targets) target = reader.u32();
  instruction.index = reader.u32();
}

void read_special_immediates(Reader& reader, Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::Block:
    case Opcode::Loop:
    case Opcode::If: read_block_type(reader, instruction); break;
    case Opcode::BrTable: read_branch_table(reader, instruction); break;
    case Opcode::Br:
    case Opcode::BrIf:
    case Opcode::Call:
    case Opcode::LocalGet:
    case Opcode::LocalSet:
    case Opcode::LocalTee:
    case Opcode::GlobalGet:
    case Opcode::GlobalSet:
    case Opcode::RefFunc:
    case Opcode::DataDrop:
    case Opcode::ElemDrop:
    case Opcode::TableSize: instruction.index = reader.u32(); break;
    case Opcode::CallIndirect:
      instruction.index = reader.u32();
      instruction.table = reader.u32();
      break;
    case Opcode::SelectT:
      if (reader.u32() != 1) refuse_invalid("a typed select must name exactly one type");
      instruction.type = reader.value_type();
      break;
    case Opcode::RefNull:
      if (reader.peek() < 0x40) refuse_feature(Feature::Gc, "a null of a concrete type");
      instruction.type = reader.reference_type();
      break;
    case Opcode::I32Const: instruction.integer = reader.s32(); break;
    case Opcode::I64Const: instruction.integer = reader.s64(); break;
    case Opcode::F32Const: reader.bytes(4); break;
    case Opcode::F64Const: reader.bytes(8); break;
    case Opcode::V128Const:
    case Opcode::I8X16Shuffle: reader.bytes(16); break;
    case Opcode::MemoryInit:
      instruction.index = reader.u32();
      read_memory_index(reader);
      break;
    case Opcode::MemoryCopy: read_memory_index(reader); [[fallthrough]];
    case Opcode::MemoryFill:
    case Opcode::MemorySize:
    case Opcode::MemoryGrow: read_memory_index(reader); break;
    default: break;
  }
}

}  // namespace

void read_instruction(Reader& reader, Instruction& instruction) {
  const std::size_t start = reader.offset();
  instruction.opcode = read_opcode(reader);
  const Facts& facts = facts_of(instruction.opcode);
  instruction.form = facts.form;
  instruction.price = facts.price;
  switch (facts.form) {
    case Form::Special: read_special_immediates(reader, instruction); break;
    case Form::Load:
    case Form::Store: read_memory_argument(reader, instruction.opcode); break;
    case Form::LoadLane:
    case Form::StoreLane: read_memory_argument(reader, instruction.opcode); [[fallthrough]];
    case Form::Lane: instruction.index = reader.byte(); break;
    case Form::Unary:
    case Form::Binary:
    case Form::Ternary: break;
  }
  instruction.bytes = reader.since(start);
}

}  // namespace drydock
