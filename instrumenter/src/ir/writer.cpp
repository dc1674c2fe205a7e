#include "ir/writer.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <format>
#include <set>

#include "drydock/contract/limits.h"
#include "drydock/contract/preview1.h"
#include "drydock/instrumenter/instrument.h"

namespace drydock {
namespace {

template <typename T>
T bits_as(const Constant& constant) {
  T value;
  std::memcpy(&value, constant.bits.data(), sizeof value);
  return value;
}

class Writer {
 public:
  explicit Writer(Program& program)
      : program_(program),
        module_(program.module),
        owner_(BinaryenModuleCreate(), BinaryenModuleDispose),
        out_(owner_.get()),
        build_(out_) {}

  std::string write() {
    BinaryenModuleSetFeatures(out_, allowed_features());
    add_imports();
    for (Routine& routine : program_.routines) add_function(routine);
    for (Routine& helper : program_.helpers) add_function(helper);
    BinaryenAddFunctionExport(out_, kStartFunction, "_start");
    add_memory();
    add_tables();
    add_globals();

    BinaryenSetDebugInfo(true);
    const auto written = BinaryenModuleAllocateAndWrite(out_, nullptr);
    const std::unique_ptr<void, decltype(&std::free)> binary(written.binary, std::free);
    return {static_cast<const char*>(binary.get()), written.binaryBytes};
  }

 private:
  void add_imports() {
    std::set<std::string_view> added;
    for (std::size_t i = 0; i < module_.imports.size(); ++i) {
      const std::string name(module_.imports[i]);
      if (!added.insert(module_.imports[i]).second) continue;
      const FunctionType& type = module_.types[module_.functions[i].type];
      BinaryenAddFunctionImport(out_, (std::string(kImportPrefix) + name).c_str(),
                                std::string(kPreview1Module).c_str(), name.c_str(),
                                tuple_of(type.params), tuple_of(type.results));
    }
  }

  // Parameters come first, and then only the locals that are used.
  void add_function(Routine& routine) {
    std::vector<std::optional<BinaryenIndex>> numbers(routine.locals.size());
    std::vector<Type> types;
    const auto number_of = [&](BinaryenIndex local) {
      if (!numbers[local]) {
        numbers[local] = types.size();
        types.push_back(routine.locals[local]);
      }
      return *numbers[local];
    };
    std::ranges::for_each(routine.params, number_of);
    const Type params = tuple_of(types);
    visit_tree(routine.body, [&](Expression use) {
      if (is(use, BinaryenLocalGetId()))
        BinaryenLocalGetSetIndex(use, number_of(BinaryenLocalGetGetIndex(use)));
      if (is(use, BinaryenLocalSetId()))
        BinaryenLocalSetSetIndex(use, number_of(BinaryenLocalSetGetIndex(use)));
    });
    const std::size_t first = routine.params.size();
    BinaryenAddFunction(out_, routine.name.c_str(), params, routine.results, types.data() + first,
                        types.size() - first, routine.body);
  }

  void add_memory() {
    const char* name = kMemoryName;
    BinaryenSetMemory(out_, module_.initial_pages, module_.maximum_pages, "memory", nullptr,
                      nullptr, nullptr, nullptr, nullptr, 0, false, false, name);
    const auto add_segment = [&](std::size_t address, std::string_view bytes) {
      BinaryenAddDataSegment(out_, std::format("d{}", address).c_str(), name, false,
                             build_.i32(static_cast<std::int64_t>(address)), bytes.data(),
                             bytes.size());
    };
    if (!module_.segments_fit) {
      add_segment(module_.initial_pages * kPageBytes, "!");
      return;
    }

    // Go writes tens of thousands of segments. Joined over short gaps, a few are left.
    constexpr std::size_t kLongGap = 1024;
    std::string image;
    for (const auto& [address, bytes] : module_.data) {
      image.resize(std::max(image.size(), address + bytes.size()));
      image.replace(address, bytes.size(), bytes);
    }
    for (std::size_t start = image.find_first_not_of('\0'); start != std::string::npos;) {
      std::size_t end = start;
      std::size_t next = start;
      for (; next - end < kLongGap; next = image.find_first_not_of('\0', end)) end = next + 1;
      add_segment(start, std::string_view(image).substr(start, end - start));
      start = next;
    }
  }

  void add_tables() {
    for (std::uint32_t i = 0; i < module_.tables.size(); ++i) {
      const Table& table = module_.tables[i];
      const char* name = BinaryenTableGetName(BinaryenGetTableByIndex(program_.build.module(), i));
      BinaryenAddTable(out_, name, table.size, table.size, type_of(table.element));
      std::vector<const char*> run;
      for (std::uint32_t at = 0; at <= table.size; ++at) {
        if (at < table.size && module_.slots[table.first_slot + at]) {
          run.push_back(program_.slots[table.first_slot + at].c_str());
        } else if (!run.empty()) {
          BinaryenAddActiveElementSegment(out_, name,
                                          std::format("e{}", table.first_slot + at).c_str(),
                                          run.data(), run.size(), build_.i32(at - std::ssize(run)));
          run.clear();
        }
      }
    }
  }

  void add_globals() {
    const auto add = [&](std::size_t index, const Global& global) {
      BinaryenGlobalRef priced = BinaryenGetGlobalByIndex(program_.build.module(), index);
      BinaryenAddGlobal(out_, BinaryenGlobalGetName(priced), type_of(global.initial.type),
                        global.is_mutable, expression_of(global.initial));
    };
    for (std::size_t i = 0; i < module_.globals.size(); ++i) add(i, module_.globals[i]);
    add(module_.globals.size(), {{ValueType::FuncRef, {1}}, false});
    BinaryenAddGlobal(out_, kFuelGlobal, BinaryenTypeInt64(), true, build_.i64(0));
    BinaryenAddGlobalExport(out_, kFuelGlobal, kFuelGlobal);
  }

  Expression expression_of(const Constant& constant) const {
    const auto word = bits_as<std::int32_t>(constant);
    const auto wide = bits_as<std::int64_t>(constant);
    switch (constant.type) {
      case ValueType::I32: return build_.i32(word);
      case ValueType::I64: return build_.i64(wide);
      case ValueType::F32: return BinaryenConst(out_, BinaryenLiteralFloat32Bits(word));
      case ValueType::F64: return BinaryenConst(out_, BinaryenLiteralFloat64Bits(wide));
      case ValueType::V128: return BinaryenConst(out_, BinaryenLiteralVec128(constant.bits.data()));
      case ValueType::FuncRef:
      case ValueType::ExternRef: break;
    }
    if (word == 0) return BinaryenRefNull(out_, type_of(constant.type));
    return BinaryenRefFunc(out_, kStartFunction, BinaryenTypeFuncref());
  }

  Program& program_;
  const Module& module_;
  std::unique_ptr<wasm::Module, void (*)(BinaryenModuleRef)> owner_;
  BinaryenModuleRef out_;
  Builder build_;
};

}  // namespace

std::string write_module(Program& program) { return Writer(program).write(); }

}  // namespace drydock
