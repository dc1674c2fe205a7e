// Writes a metered module afresh from what admission learned, so that names, custom sections and
// the submitted segments never reach the host's own decoder.

#include "meter/meter.h"

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "drydock/contract/limits.h"
#include "meter/body.h"
#include "meter/code.h"

namespace drydock::browser {
namespace {

using wabt::Opcode;
using enum ValueType;

enum class SectionId : std::uint8_t {
  Type = 1,
  Import = 2,
  Function = 3,
  Table = 4,
  Memory = 5,
  Global = 6,
  Export = 7,
  Element = 9,
  Code = 10,
  Data = 11,
  DataCount = 12,
};

enum Kind : std::uint8_t { kFunctionKind = 0, kMemoryKind = 2, kGlobalKind = 3 };

class Section {
 public:
  explicit Section(SectionId id) : id_(id) {}

  // Starts an entry.
  Code& add() {
    ++count_;
    return entries_;
  }

  std::string bytes() const {
    const std::string contents = Code().index(count_).raw(entries_.bytes()).bytes();
    return Code().byte(static_cast<std::uint8_t>(id_)).sized(contents).bytes();
  }

 private:
  SectionId id_;
  std::size_t count_ = 0;
  Code entries_;
};

// The types of the imports, and then that of `start`.
std::array<FunctionType, kCoreFunctions + 1> own_types() {
  FunctionType wasi{{I64, I32}, {I32}};
  wasi.params.resize(wasi.params.size() + kMaxWasiArguments, I64);
  return {
      {wasi, {{I32, I64}, {I32}}, {{}, {I64}}, {{I32}, {}}, {}, {{I32}, {I32}}, {{I64}, {I64}}}};
}

Section type_section(const Module& module) {
  Section section(SectionId::Type);
  const auto add = [&](const FunctionType& type) {
    Code& entry = section.add().byte(0x60);
    for (const auto* list : {&type.params, &type.results}) {
      entry.index(list->size());
      for (const ValueType each : *list) entry.type(each);
    }
  };
  for (const FunctionType& type : module.types) add(type);
  for (FunctionType type : module.types) {
    type.params.insert(type.params.end(), {I64, I64});
    type.results.push_back(I64);
    add(type);
  }
  for (const FunctionType& type : module.types) add({{}, type.results});
  for (const FunctionType& type : own_types()) add(type);
  return section;
}

Section import_section(const Layout& layout) {
  Section section(SectionId::Import);
  for (std::size_t i = 0;
       const char* name : {"call_wasi", "grow_memory", "fuel_left", "enter", "leave", "move_stack"})
    section.add().sized("core").sized(name).byte(kFunctionKind).index(layout.own_type(i++));
  return section;
}

Section function_section(const Layout& layout) {
  Section section(SectionId::Function);
  for (const Function& function : layout.module.functions)
    section.add().index(layout.function_type(function.type));
  section.add().index(layout.own_type(kCoreFunctions));
  return section;
}

Section table_section(const Module& module) {
  Section section(SectionId::Table);
  for (const Table& table : module.tables)
    section.add().type(table.element).byte(0).index(table.size);
  return section;
}

Section memory_section(const Module& module) {
  Section section(SectionId::Memory);
  section.add().byte(1).index(module.initial_pages).index(module.maximum_pages);
  return section;
}

Code& write_constant(Code& code, const Constant& constant, const Layout& layout) {
  const std::string_view bits(reinterpret_cast<const char*>(constant.bits.data()),
                              constant.bits.size());
  const std::int64_t integer = std::bit_cast<std::array<std::int64_t, 2>>(constant.bits).front();
  switch (constant.type) {
    case I32: return code.i32(static_cast<std::int32_t>(integer));
    case I64: return code.i64(integer);
    case F32: return code.op(Opcode::F32Const).raw(bits.substr(0, 4));
    case F64: return code.op(Opcode::F64Const).raw(bits.substr(0, 8));
    case V128: return code.op(Opcode::V128Const).raw(bits);
    default:
      if (integer == 0) return code.op(Opcode::RefNull).type(constant.type);
      return code.op(Opcode::RefFunc, layout.start_function());
  }
}

Section global_section(const Layout& layout) {
  Section section(SectionId::Global);
  for (const auto& [initial, is_mutable] : layout.module.globals)
    write_constant(section.add().type(initial.type).byte(is_mutable ? 1 : 0), initial, layout)
        .end();
  section.add().type(I32).byte(1).i32(kUnmarkedFault).end();
  return section;
}

Section export_section(const Layout& layout) {
  Section section(SectionId::Export);
  section.add().sized("start").byte(kFunctionKind).index(layout.start_function());
  section.add().sized("memory").byte(kMemoryKind).index(0);
  section.add().sized("fault").byte(kGlobalKind).index(layout.fault_global());
  return section;
}

// One segment of expressions fills each table of functions.
Section element_section(const Module& module) {
  constexpr std::uint8_t kActiveWithTable = 6;
  Section section(SectionId::Element);
  for (std::size_t i = 0; i < module.tables.size(); ++i) {
    const auto [element, size, first_slot] = module.tables[i];
    if (element != FuncRef || size == 0) continue;
    Code& entry = section.add().byte(kActiveWithTable).index(i).i32(0).end();
    entry.type(FuncRef).index(size);
    for (const auto& slot : std::span(module.slots).subspan(first_slot, size)) {
      if (slot)
        entry.op(Opcode::RefFunc, Layout::function(*slot)).end();
      else
        entry.op(Opcode::RefNull).type(FuncRef).end();
    }
  }
  return section;
}

Section code_section(const Layout& layout) {
  const Module& module = layout.module;
  std::vector<bool> is_in_table(module.functions.size());
  for (const auto& slot : module.slots)
    if (slot) is_in_table[*slot] = true;

  Section section(SectionId::Code);
  for (std::size_t i = 0; i < module.functions.size(); ++i)
    section.add().sized(metered_body(layout, i, is_in_table[i]));
  const std::int64_t depth = std::int64_t{kMaxCallDepth} - module.functions[module.entry].weight;
  section.add().sized(
      Code().index(0).i64(depth).get(0).call(Layout::function(module.entry)).end().bytes());
  return section;
}

}  // namespace

std::string meter(const Module& module, bool traces_calls) {
  constexpr std::uint8_t kPassive = 1;
  Section data(SectionId::Data);
  data.add().byte(kPassive).sized("");
  Section data_count(SectionId::DataCount);
  data_count.add();

  const Layout layout{module, traces_calls};
  std::string wasm("\0asm\1\0\0\0", 8);
  for (const Section& section :
       {type_section(module), import_section(layout), function_section(layout),
        table_section(module), memory_section(module), global_section(layout),
        export_section(layout), element_section(module), data_count, code_section(layout), data})
    wasm += section.bytes();
  return wasm;
}

}  // namespace drydock::browser
