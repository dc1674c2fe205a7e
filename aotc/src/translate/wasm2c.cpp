#include "translate/wasm2c.h"

#include <wabt/apply-names.h>
#include <wabt/binary-reader-ir.h>
#include <wabt/binary-reader.h>
#include <wabt/c-writer.h>
#include <wabt/cast.h>
#include <wabt/generate-names.h>
#include <wabt/stream.h>
#include <wabt/validator.h>

#include <deque>
#include <format>
#include <ranges>
#include <stdexcept>

namespace drydock {
namespace {

// Keeps what is written, less its indentation, which grows with the square of the nesting.
class TextStream final : public wabt::Stream {
 public:
  std::string text;

 protected:
  wabt::Result WriteDataImpl(std::size_t, const void* data, std::size_t size) override {
    for (const char c : std::string_view(static_cast<const char*>(data), size))
      if (c != ' ' || !text.ends_with('\n')) text += c;
    return wabt::Result::Ok;
  }
  wabt::Result MoveDataImpl(std::size_t, std::size_t, std::size_t) override {
    return wabt::Result::Error;
  }
  wabt::Result TruncateImpl(std::size_t) override { return wabt::Result::Error; }
};

void require(wabt::Result result, std::string_view step, const wabt::Errors& errors = {}) {
  if (wabt::Failed(result))
    throw std::runtime_error(
        std::format("{} failed: {}", step, errors.empty() ? "" : errors.front().message));
}

template <typename Item>
void rename(const std::vector<Item*>& items, wabt::BindingHash& bindings, auto name_for) {
  bindings.clear();
  for (wabt::Index i = 0; i < items.size(); ++i) {
    items[i]->name = "$" + name_for(i);
    bindings.emplace(items[i]->name, wabt::Binding(i));
  }
}

void split_tees(wabt::ExprList& list) {
  for (auto at = list.begin(); at != list.end(); ++at)
    if (const auto* tee = wabt::dyn_cast<wabt::LocalTeeExpr>(&*at)) {
      const wabt::Var local = tee->var;
      at = list.insert(list.erase(at), std::make_unique<wabt::LocalGetExpr>(local));
      list.insert(at, std::make_unique<wabt::LocalSetExpr>(local));
    }
}

std::pair<std::string_view, std::string_view> split(std::string_view text,
                                                    std::string_view marker) {
  const std::size_t at = text.find(marker);
  if (at == std::string_view::npos) throw std::runtime_error("wasm2c's output has changed");
  return {text.substr(0, at), text.substr(at + marker.size())};
}

}  // namespace

std::unique_ptr<wabt::Module> read_instrumented(std::string_view wasm) {
  auto module = std::make_unique<wabt::Module>();
  wabt::Errors errors;
  wabt::ReadBinaryOptions options;
  options.read_debug_names = true;
  require(wabt::ReadBinaryIr("", wasm.data(), wasm.size(), options, &errors, module.get()),
          "Reading the instrumented module", errors);
  require(wabt::ValidateModule(module.get(), &errors, {}), "Validating the instrumented module",
          errors);
  return module;
}

void visit_lists(wabt::ExprList& body, const std::function<void(wabt::ExprList&)>& visit) {
  for (wabt::Expr& expression : body) {
    if (auto* block = wabt::dyn_cast<wabt::BlockExpr>(&expression))
      visit_lists(block->block.exprs, visit);
    if (auto* loop = wabt::dyn_cast<wabt::LoopExpr>(&expression))
      visit_lists(loop->block.exprs, visit);
    if (auto* choice = wabt::dyn_cast<wabt::IfExpr>(&expression)) {
      visit_lists(choice->true_.exprs, visit);
      visit_lists(choice->false_, visit);
    }
  }
  visit(body);
}

const wabt::Const& constant_in(const wabt::ExprList& expression) {
  return wabt::cast<wabt::ConstExpr>(&expression.front())->const_;
}

wabt::Index add_stub(wabt::Module& module, std::string_view name, wabt::FuncSignature signature) {
  auto field = std::make_unique<wabt::FuncModuleField>(wabt::Location(), std::format("${}", name));
  field->func.decl.sig = std::move(signature);
  field->func.exprs.push_back(std::make_unique<wabt::UnreachableExpr>());
  module.AppendField(std::move(field));
  return module.funcs.size() - 1;
}

Wasm2cOutput run_wasm2c(wabt::Module& module) {
  for (wabt::Func* function : module.funcs) visit_lists(function->exprs, split_tees);
  module.exports.clear();
  module.data_segments.clear();
  module.elem_segments.clear();
  module.tables.clear();
  rename(module.globals, module.global_bindings, [](auto i) { return std::format("g{}", i); });
  rename(module.memories, module.memory_bindings, [](auto) { return std::string("memory"); });
  require(wabt::GenerateNames(&module), "Naming");
  require(wabt::ApplyNames(&module), "Naming");

  // The first stream takes the code for setting up, and each function has one of its own.
  std::deque<TextStream> sources(module.funcs.size() + 1);
  TextStream header;
  TextStream shared;
  std::vector<wabt::Stream*> streams;
  streams.reserve(sources.size());
  for (TextStream& source : sources) streams.push_back(&source);
  wabt::WriteCOptions options;
  options.module_name = "m";
  options.name_to_output_file_index = [&](auto...) {
    return std::views::iota(1UZ, sources.size()) | std::ranges::to<std::vector>();
  };
  require(wabt::WriteC(std::move(streams), &header, &shared, "m.h", "shared.h", &module, options),
          "wasm2c");

  // Its prototypes are left out: they would make every part depend on every function.
  const auto [includes, rest] = split(shared.text, "#include \"m.h\"\n");
  Wasm2cOutput output;
  // Its header forgets this when vectors are only among the results of functions.
  if (rest.contains("<simde/"))
    output.prelude = "#include <simde/wasm/simd128.h>\ntypedef simde_v128_t v128;\n";
  output.prelude.append(includes)
      .append(header.text)
      .append(split(rest, "\nFUNC_TYPE_DECL_EXTERN_T(w2c_m_").first);
  output.functions.resize(module.num_func_imports);
  for (const TextStream& source : sources | std::views::drop(1 + module.num_func_imports))
    output.functions.emplace_back(split(source.text, "#include \"shared.h\"\n").second);
  return output;
}

}  // namespace drydock
