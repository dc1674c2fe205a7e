#include "translate/translation.h"

#include <wabt/cast.h>

#include <algorithm>
#include <format>
#include <ranges>
#include <stdexcept>

#include "drydock/contract/preview1.h"
#include "drydock/instrumenter/instrument.h"
#include "translate/c_syntax.h"
#include "translate/indirect_calls.h"
#include "translate/native_sources.h"
#include "translate/wasm2c.h"

namespace drydock {
namespace {

template <typename T>
std::string_view bytes_of(const T& value, std::size_t size = sizeof(T)) {
  return {reinterpret_cast<const char*>(&value), size};
}

// The helpers of the passes have versions in operators.h.
bool is_replaced(std::string_view name) {
  return name == kLateFunction || name == kTooDeepFunction || name.starts_with(kCanonicalPrefix);
}

class Translator {
 public:
  explicit Translator(std::string_view instrumented)
      : module_(read_instrumented(instrumented)),
        tables_(table_contents(*module_)),
        dispatchers_(lower_indirect_calls(*module_)) {}

  Translation translate(std::size_t code_bytes) {
    Translation result;
    result.segments = segments();
    result.functions.resize(module_->funcs.size());
    for (wabt::Index i = 0; i < module_->funcs.size(); ++i) declare(i, result.functions[i]);
    result.support = support(result.functions, code_bytes);

    Wasm2cOutput output = run_wasm2c(*module_);
    result.header = header(std::move(output.prelude));
    for (wabt::Index i = 0; i < module_->funcs.size(); ++i)
      if (result.functions[i].size != 0) result.functions[i].definition = std::move(output.functions[i]);
    return result;
  }

 private:
  static std::string header(std::string prelude) {
    const std::size_t accessors = prelude.find("static inline void load_data(");
    if (accessors == std::string::npos) throw std::runtime_error("wasm2c's prelude has changed");
    prelude.insert(accessors, kAddressingSource);
    return std::string(kAbiSource) + prelude + std::string(kOperatorsSource);
  }

  void declare(wabt::Index index, CFunction& c) {
    wabt::Func& function = *module_->funcs[index];
    if (index < module_->num_func_imports) {
      const std::string& field = module_->imports[index]->field_name;
      c.declaration = std::format(
          "#define w2c_wasi__snapshot__preview1_{}(instance, ...) CALL_WASI({}, __VA_ARGS__)\n",
          field, preview1_index(field).value());
      return;
    }
    const std::string_view name = name_of(function);
    if (is_replaced(name)) return;
    const std::string names = argument_names(function.GetNumParams());
    c.declaration = std::format("#define w2c_m_{0}(instance{1}{2}) {0}({2})\n", name,
                                names.empty() ? "" : ", ", names);
    if (const auto found = dispatchers_.find(index); found != dispatchers_.end()) {
      c.declaration += dispatcher(name, found->second);
      return;
    }
    c.declaration += std::format("HIDDEN {} {}({});\n", c_type(function.decl.sig.result_types), name,
                                 c_parameters(function.decl.sig.param_types));
    visit_lists(function.exprs, [&](wabt::ExprList& list) {
      c.size += list.size();
      for (const wabt::Expr& expression : list)
        if (const auto* call = wabt::dyn_cast<wabt::CallExpr>(&expression))
          c.callees.push_back(call->var.index());
    });
    std::ranges::sort(c.callees);
    c.callees.erase(std::ranges::unique(c.callees).begin(), c.callees.end());
  }

  // Binaryen writes each signature once, so equal signatures have equal indices.
  std::string dispatcher(std::string_view name, const Dispatcher& dispatcher) const {
    const auto& [params, results] = dispatcher.callee;
    return std::format(
        "extern HIDDEN const struct Slot table{0}[];\n"
        "INLINE {1} {2}({3}, u32 index) {{\n"
        "  if (UNLIKELY(index >= {4}u || table{0}[index].type != {5})) stop(kDrydockBadIndirectCall);\n"
        "  return (({1} (*)({3}))table{0}[index].function)({6});\n"
        "}}\n",
        dispatcher.table, c_type(results), name, c_parameters(params),
        tables_[dispatcher.table].size(), module_->GetFuncTypeIndex(dispatcher.callee),
        argument_names(params.size()));
  }

  std::string support(const std::vector<CFunction>& functions, std::size_t code_bytes) const {
    const wabt::Limits& pages = module_->memories.front()->page_limits;
    std::string source = std::format(
        "#define CODE_BYTES {}\n#define INITIAL_PAGES {}\n#define MAXIMUM_PAGES {}\n"
        "#define FUEL instance->w2c_g{}\n",
        code_bytes, pages.initial, pages.max, module_->GetExport(kFuelGlobal)->var.index());
    source += functions[module_->GetExport("_start")->var.index()].declaration;

    for (const auto& [number, slots] : std::views::enumerate(tables_)) {
      std::string rows;
      for (const wabt::Index slot : slots) {
        if (slot == wabt::kInvalidIndex) {
          rows += "{0, -1},\n";
          continue;
        }
        const wabt::Func& function = *module_->funcs[slot];
        source += functions[slot].declaration;
        rows += std::format("{{{}, {}}},\n", name_of(function),
                            module_->GetFuncTypeIndex(function.decl.sig));
      }
      source += std::format("HIDDEN const struct Slot table{}[] = {{\n{}}};\n", number, rows);
    }
    return source + globals() + std::string(kSupportSource);
  }

  // They start as zeros, and the host has set the fuel by the time this runs.
  std::string globals() const {
    std::string source = "static void set_globals(void) {\n";
    for (const auto& [number, global] : std::views::enumerate(module_->globals)) {
      const wabt::Expr& initial = global->init_expr.front();
      if (initial.type() == wabt::ExprType::RefFunc)
        source += std::format("instance->w2c_g{}.func = set_globals;\n", number);
      if (initial.type() != wabt::ExprType::Const || global->name == std::format("${}", kFuelGlobal))
        continue;
      source += std::format("SET_BITS(instance->w2c_g{}, {});\n", number,
                            c_bytes(bytes_of(constant_in(global->init_expr).vec128(),
                                             size_of(global->type))));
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
  std::vector<std::vector<wabt::Index>> tables_;
  std::map<wabt::Index, Dispatcher> dispatchers_;
};

}  // namespace

Translation translate(std::string_view instrumented, std::size_t code_bytes) {
  return Translator(instrumented).translate(code_bytes);
}

}  // namespace drydock
