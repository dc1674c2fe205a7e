#include "ir/program.h"

#include <format>

#include "admission/reader.h"
#include "drydock/contract/limits.h"
#include "drydock/instrumenter/instrument.h"
#include "pricing.h"

namespace drydock {
namespace {

// By its index in the submitted module, which is what its author's tools show.
std::string name_of(std::uint32_t function) { return std::format("func{}", function); }

BinaryenModuleRef read_priced(const Module& module, bool marks_heavy) {
  std::string priced = price(module, marks_heavy);
  return BinaryenModuleReadWithFeatures(priced.data(), priced.size(), allowed_features());
}

std::uint32_t declared_locals(const Module& module, const Function& function) {
  if (function.weight > kMaxCallDepth) return 0;
  Reader reader(module.bytes, function);
  std::uint32_t count = 0;
  for (std::uint32_t groups = reader.length(); groups > 0; --groups) {
    count += reader.u32();
    reader.value_type();
  }
  return count;
}

Routine with_signature(std::string name, const FunctionType& type) {
  Routine routine{std::move(name), tuple_of(type.results)};
  for (const ValueType param : type.params) routine.add_param(type_of(param));
  routine.first_scratch = routine.locals.size();
  return routine;
}

}  // namespace

BinaryenFeatures allowed_features() {
  return BinaryenFeatureBulkMemory() | BinaryenFeatureMutableGlobals() | BinaryenFeatureSignExt() |
         BinaryenFeatureNontrappingFPToInt() | BinaryenFeatureSIMD128() |
         BinaryenFeatureReferenceTypes() | BinaryenFeatureMultivalue();
}

Local Routine::add_local(Type type) {
  locals.push_back(type);
  return {static_cast<BinaryenIndex>(locals.size() - 1), type};
}

Local Routine::add_param(Type type) {
  params.push_back(locals.size());
  return add_local(type);
}

Local Routine::temporary(Type type) {
  if (!temporaries.contains(type)) temporaries.emplace(type, add_local(type));
  return temporaries.at(type);
}

Program::Program(const Module& admitted, bool marks_heavy)
    : module(admitted),
      build(read_priced(admitted, marks_heavy)),
      owner_(build.module(), BinaryenModuleDispose),
      is_loaded_(admitted.functions.size()) {
  for (std::uint32_t i = 0; i < BinaryenGetNumFunctions(build.module()); ++i)
    index_by_priced_name_[BinaryenFunctionGetName(BinaryenGetFunctionByIndex(build.module(), i))] =
        i;

  // An indirect call weighs as the heaviest function, so a table holds routines that add the rest.
  for (const auto& slot : module.slots) {
    slots.push_back(slot ? "indirect_" + name_of(*slot) : "");
    if (!slot || find(slots.back()) != nullptr) continue;
    load(*slot);
    const Function& function = module.functions[*slot];
    add_forwarder(slots.back(), function.type, name_of(*slot),
                  module.heaviest_weight - function.weight);
  }
  load(module.entry);
  add_forwarder(kStartFunction, module.functions[module.entry].type, name_of(module.entry), 0);
}

Routine* Program::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

void Program::load(std::uint32_t function) {
  if (is_loaded_[function]) return;
  is_loaded_[function] = true;
  const Function& admitted = module.functions[function];
  // Each import gets a routine, so that all calls take the same added parameters.
  if (function < module.imports.size()) {
    add_forwarder(name_of(function), admitted.type,
                  std::string(kImportPrefix).append(module.imports[function]), 0);
    routines.back().submitted = function;
    return;
  }

  BinaryenFunctionRef priced = BinaryenGetFunctionByIndex(build.module(), function);
  Routine routine = with_signature(name_of(function), module.types[admitted.type]);
  routine.weight = admitted.weight;
  routine.submitted = function;
  routine.first_scratch += declared_locals(module, admitted);
  for (BinaryenIndex i = 0; i < BinaryenFunctionGetNumVars(priced); ++i)
    routine.add_local(BinaryenFunctionGetVar(priced, i));
  routine.body = BinaryenFunctionGetBody(priced);

  std::vector<std::uint32_t> callees;
  visit_tree(routine.body, [&](Expression call) {
    if (!is(call, BinaryenCallId())) return;
    const std::uint32_t callee = index_by_priced_name_.at(BinaryenCallGetTarget(call));
    const bool is_marker = callee >= module.functions.size();
    const char* marker = callee == module.functions.size() ? kMarkerFunction : kHeavyFunction;
    BinaryenCallSetTarget(call, is_marker ? marker : name_of(callee).c_str());
    if (!is_marker) callees.push_back(callee);
  });
  for (const std::uint32_t callee : callees) load(callee);
  add(std::move(routine));
}

void Program::add_forwarder(std::string name, std::uint32_t type, const std::string& target,
                            std::uint32_t weight) {
  Routine routine = with_signature(std::move(name), module.types[type]);
  std::vector<Expression> operands;
  operands.reserve(routine.params.size());
  for (const BinaryenIndex param : routine.params)
    operands.push_back(build.get({param, routine.locals[param]}));
  routine.body = build.call(target, operands, routine.results);
  routine.weight = weight;
  add(std::move(routine));
}

void Program::add(Routine routine) {
  Routine& added = routines.emplace_back(std::move(routine));
  by_name_[added.name] = &added;
}

}  // namespace drydock
