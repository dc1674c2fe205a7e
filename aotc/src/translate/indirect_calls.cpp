#include "translate/indirect_calls.h"

#include <wabt/cast.h>

#include <format>
#include <utility>

#include "translate/wasm2c.h"

namespace drydock {

std::map<wabt::Index, Dispatcher> lower_indirect_calls(wabt::Module& module) {
  std::map<wabt::Index, Dispatcher> dispatchers;
  std::map<std::pair<wabt::Index, wabt::Index>, wabt::Index> by_table_and_type;
  const auto dispatcher_for = [&](const wabt::CallIndirectExpr& call) {
    const auto [entry, is_new] = by_table_and_type.try_emplace(
        {call.table.index(), call.decl.type_var.index()}, module.funcs.size() + dispatchers.size());
    if (is_new) dispatchers[entry->second] = {call.table.index(), call.decl.sig};
    return wabt::Var(entry->second, {});
  };
  for (wabt::Func* function : module.funcs)
    visit_lists(function->exprs, [&](wabt::ExprList& list) {
      for (auto at = list.begin(); at != list.end(); ++at)
        if (const auto* call = wabt::dyn_cast<wabt::CallIndirectExpr>(&*at)) {
          auto direct = std::make_unique<wabt::CallExpr>(dispatcher_for(*call));
          at = list.insert(list.erase(at), std::move(direct));
        }
    });

  for (const auto& [index, dispatcher] : dispatchers) {
    wabt::FuncSignature signature = dispatcher.callee;
    signature.param_types.emplace_back(wabt::Type::I32);
    add_stub(module, std::format("dispatch{}", index), signature);
  }
  return dispatchers;
}

std::vector<std::vector<wabt::Index>> table_contents(const wabt::Module& module) {
  std::vector<std::vector<wabt::Index>> tables;
  tables.reserve(module.tables.size());
  for (const wabt::Table* table : module.tables)
    tables.emplace_back(table->elem_limits.initial, wabt::kInvalidIndex);
  for (const wabt::ElemSegment* segment : module.elem_segments) {
    if (segment->kind != wabt::SegmentKind::Active) continue;
    std::size_t slot = constant_in(segment->offset).u32();
    for (const wabt::ExprList& element : segment->elem_exprs)
      tables[segment->table_var.index()].at(slot++) =
          wabt::cast<wabt::RefFuncExpr>(&element.front())->var.index();
  }
  return tables;
}

}  // namespace drydock
