#include "translate/translation.h"

#include <wabt/cast.h>

#include <algorithm>
#include <format>
#include <ranges>
#include <set>
#include <stdexcept>
#include <utility>

#include "drydock/contract/limits.h"
#include "drydock/contract/preview1.h"
#include "drydock/instrumenter/instrument.h"
#include "drydock/system/bytes.h"
#include "translate/c_syntax.h"
#include "translate/folding.h"
#include "translate/indirect_calls.h"
#include "translate/native_sources.h"
#include "translate/wasm2c.h"

namespace drydock {
namespace {

// The helpers of the passes have versions in operators.h.
bool is_replaced(std::string_view name) {
  return name == kLateFunction || name == kTooDeepFunction || name == kCountFunction ||
         name == kExpectFunction || name.starts_with(kCanonicalPrefix) ||
         name.starts_with(kTracePrefix);
}

class Translator {
 public:
  explicit Translator(const Instrumented& instrumented)
      : module_(read_instrumented(instrumented.wasm)),
        instrumented_(instrumented),
        tables_(table_contents(*module_)),
        dispatchers_(lower_indirect_calls(*module_)) {}

  Translation translate(std::size_t code_bytes) {
    Translation result;
    for (wabt::Index i = 0; i < module_->funcs.size(); ++i) result.functions.push_back(describe(i));
    result.entry = module_->GetExport("_start")->var.index();
    result.functions[result.entry].is_root = true;
    for (const wabt::Index slot : tables_ | std::views::join)
      if (slot != wabt::kInvalidIndex) result.functions[slot].is_root = true;
    result.initial_memory_bytes = module_->memories.front()->page_limits.initial * kPageBytes;
    result.segments = segments();
    result.support = support(result.functions, code_bytes);

    Wasm2cOutput output = run_wasm2c(*module_);
    result.header = header(std::move(output.prelude));
    for (auto&& [function, text] : std::views::zip(result.functions, output.functions))
      if (function.size != 0) function.definition = fold_statements(std::exchange(text, {}));
    return result;
  }

 private:
  static std::string header(std::string prelude) {
    const std::size_t accessors = prelude.find("static inline void load_data(");
    if (accessors == std::string::npos) throw std::runtime_error("wasm2c's prelude has changed");
    prelude.insert(accessors, kAddressingSource);
    return std::string(kAbiSource) + prelude + std::string(kOperatorsSource);
  }

  CFunction describe(wabt::Index index) {
    CFunction c;
    if (index < module_->num_func_imports) {
      const std::string& field = module_->imports[index]->field_name;
      c.substitute = std::format(
          "#define w2c_wasi__snapshot__preview1_{}(instance, ...) CALL_WASI({}, __VA_ARGS__)\n",
          field, preview1_index(field).value());
      return c;
    }
    wabt::Func& function = *module_->funcs[index];
    if (is_replaced(name_of(function))) return c;
    c.name = name_of(function);
    c.result_type = c_type(function.decl.sig.result_types);
    c.parameters = c_parameters(function.decl.sig.param_types);
    c.arguments = argument_names(function.GetNumParams());
    if (const auto found = dispatchers_.find(index); found != dispatchers_.end()) {
      c.substitute = dispatcher(c, found->second);
      return c;
    }
    c.facts = instrumented_.functions.at(c.name);
    visit_lists(function.exprs, [&](wabt::ExprList& list) {
      c.size += list.size();
      for (const wabt::Expr& expression : list)
        if (const auto* call = wabt::dyn_cast<wabt::CallExpr>(&expression))
          c.callees.push_back(call->var.index());
    });
    std::ranges::sort(c.callees);
    c.callees.erase(std::ranges::unique(c.callees).begin(), c.callees.end());
    return c;
  }

  // The same in every build of a module, as Binaryen's numbering of types is not.
  static std::string type_name(const wabt::FuncSignature& type) {
    return c_letters(type.param_types) + '_' + c_letters(type.result_types);
  }

  std::string dispatcher(const CFunction& c, const Dispatcher& dispatcher) const {
    const auto& [table, callee] = dispatcher;
    return c.macro("") + std::format(
                             "extern HIDDEN const struct Slot table{0}[];\n"
                             "extern HIDDEN char type_{1};\n"
                             "INLINE {2} {3}({4}, u32 index) {{\n"
                             "  if (UNLIKELY(index >= {5}u || table{0}[index].type != &type_{1}))\n"
                             "    stop(kDrydockBadIndirectCall);\n"
                             "  return (({2} (*)({4}))table{0}[index].function)({6});\n"
                             "}}\n",
                             table, type_name(callee), c.result_type, c.name,
                             c_parameters(callee.param_types), tables_[table].size(),
                             argument_names(callee.GetNumParams()));
  }

  std::string support(const std::vector<CFunction>& functions, std::size_t code_bytes) const {
    const wabt::Limits& pages = module_->memories.front()->page_limits;
    std::string source = std::format(
        "#define CODE_BYTES {}\n#define INITIAL_PAGES {}\n#define MAXIMUM_PAGES {}\n"
        "#define COUNTERS {}\n#define FUEL instance->w2c_g{}\n",
        code_bytes, pages.initial, pages.max, instrumented_.counters,
        module_->GetExport(kFuelGlobal)->var.index());
    for (const CFunction& function : functions)
      if (function.is_root) source += function.declaration();
    return source + tables(functions) + globals() + std::string(kSupportSource);
  }

  // A type is told by the address of a byte.
  std::string tables(const std::vector<CFunction>& functions) const {
    std::set<std::string> types;
    for (const auto& [index, dispatcher] : dispatchers_) types.insert(type_name(dispatcher.callee));
    std::string source;
    for (const std::string& type : types) source += std::format("char type_{};\n", type);
    for (const auto& [number, slots] : std::views::enumerate(tables_)) {
      source += std::format("const struct Slot table{}[] = {{\n", number);
      for (const wabt::Index slot : slots) {
        const std::string type =
            slot == wabt::kInvalidIndex ? "" : type_name(module_->funcs[slot]->decl.sig);
        source += types.contains(type)
                      ? std::format("{{{}, &type_{}}},\n", functions[slot].name, type)
                      : "{},\n";
      }
      source += "};\n";
    }
    return source;
  }

  // They start as zeros, and the host has set the fuel by the time this runs.
  std::string globals() const {
    std::string source = "static void set_globals(void) {\n";
    for (const auto& [number, global] : std::views::enumerate(module_->globals)) {
      const wabt::Expr& initial = global->init_expr.front();
      if (initial.type() == wabt::ExprType::RefFunc)
        source += std::format("instance->w2c_g{}.func = set_globals;\n", number);
      if (initial.type() != wabt::ExprType::Const ||
          global->name == std::format("${}", kFuelGlobal))
        continue;
      source += std::format(
          "SET_BITS(instance->w2c_g{}, {});\n", number,
          c_bytes(
              bytes_of(constant_in(global->init_expr).vec128()).substr(0, size_of(global->type))));
    }
    return source + "}\n";
  }

  static std::size_t size_of(wabt::Type type) {
    if (type == wabt::Type::V128) return 16;
    return type == wabt::Type::I64 || type == wabt::Type::F64 ? 8 : 4;
  }

  std::string segments() const {
    std::string all;
    for (const wabt::DataSegment* segment : module_->data_segments) {
      all += bytes_of(constant_in(segment->offset).u32());
      all += bytes_of(static_cast<std::uint32_t>(segment->data.size()));
      all.append_range(segment->data);
    }
    return all.append(8, '\0');
  }

  std::unique_ptr<wabt::Module> module_;
  const Instrumented& instrumented_;
  std::vector<std::vector<wabt::Index>> tables_;
  std::map<wabt::Index, Dispatcher> dispatchers_;
};

}  // namespace

std::string CFunction::prototype(std::string_view prefix) const {
  return std::format("{} {}{}({})", result_type, prefix, name, parameters);
}

std::string CFunction::macro(std::string_view prefix) const {
  return std::format("#define w2c_m_{0}(instance{1}{2}) {3}{0}({2})\n", name,
                     arguments.empty() ? "" : ", ", arguments, prefix);
}

std::string CFunction::declaration() const {
  return size == 0 ? substitute : std::format("{}HIDDEN {};\n", macro(""), prototype(""));
}

Translation translate(const Instrumented& instrumented, std::size_t code_bytes) {
  return Translator(instrumented).translate(code_bytes);
}

}  // namespace drydock
