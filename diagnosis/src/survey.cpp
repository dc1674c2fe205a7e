#include "drydock/diagnosis/survey.h"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "drydock/contract/preview1.h"
#include "drydock/contract/text.h"
#include "drydock/runtime/wasi.h"

namespace drydock::diagnosis {
namespace {

// tinyai.run must also rewrite a module within the check's 72 MiB.
constexpr std::size_t kCodeBytesToWarnOf = 2 * kMiB;

std::vector<Headroom> headroom_of(const Module& module, std::size_t files,
                                  const Footprint& footprint) {
  const Usage& usage = module.usage;
  return {
      {"moduleBytes", "Module size", module.bytes.size(), kMaxModuleBytes, true},
      {"memoryBytes", "Memory at the start", footprint.initial_memory, kMaxPages * kPageBytes,
       true},
      {"files", "Data files", files, kMaxFiles},
      {"fileBytes", "Size of data files", footprint.files, kMaxFileBytes, true},
      {"tableEntries", "Table entries", module.slots.size(), kMaxTableEntries},
      {"types", "Types", module.types.size(), kMaxTypes},
      {"typeArity", "Parameters or results", usage.type_arity, kMaxTypeArity},
      {"locals", "Locals in all", usage.locals, kMaxLocals},
      {"functionLocals", "Locals in a function", usage.function_locals, kMaxFunctionLocals},
      {"nesting", "Nested blocks", usage.nesting, kMaxNesting},
      {"branchTargets", "Targets of a br_table", usage.branch_targets, kMaxBranchTargets},
      {"branchWork", "br_table work", usage.branch_work, kMaxBranchWork},
      {"multiValueWork", "Multi-value work", usage.multi_value_work, kMaxMultiValueWork},
      {"heaviestCall", "Depth of the heaviest call", module.heaviest_weight, kMaxCallDepth},
  };
}

std::vector<std::string_view> unsupported_imports(const Module& module) {
  std::vector<std::string_view> names;
  for (std::uint32_t i = 0; i < kPreview1.size(); ++i)
    if (!Wasi::supports(i) && std::ranges::contains(module.imports, kPreview1[i].name))
      names.push_back(kPreview1[i].name);
  return names;
}

std::vector<std::string> warnings_of(const Module& module) {
  std::vector<std::string> warnings;
  if (module.code_bytes >= kCodeBytesToWarnOf)
    warnings.push_back(
        std::format("from about {} of code, tinyai.run itself may refuse a module as too large. "
                    "Optimise for size, and move tables into data files.",
                    size_text(kCodeBytesToWarnOf)));
  if (!module.segments_fit)
    warnings.emplace_back(
        "a segment does not fit in its memory or table, so the engine will crash as it starts.");
  return warnings;
}

}  // namespace

Footprint footprint_of(const Module& module, std::span<const DataFile> files) {
  Footprint footprint{.initial_memory = module.initial_pages * kPageBytes,
                      .code = module.code_bytes,
                      .stack_top = stack_top(module)};
  for (const DataFile& file : files) footprint.files += file.bytes.size();
  for (const DataSegment& segment : module.data) {
    const std::uint64_t start = segment.address;
    footprint.data_start = std::min(footprint.data_start.value_or(start), start);
    footprint.data_end = std::max(footprint.data_end, start + segment.bytes.size());
  }
  return footprint;
}

Survey survey_of(const Module& module, std::span<const DataFile> files) {
  const Footprint footprint = footprint_of(module, files);
  const DockingWeight weight(footprint.initial_memory + footprint.files + footprint.code);
  return {headroom_of(module, files.size(), footprint),
          footprint,
          weight,
          DockingWeight(0).budget_for(kDefaultMoveTime) - weight.budget_for(kDefaultMoveTime),
          unsupported_imports(module),
          warnings_of(module)};
}

nlohmann::ordered_json to_json(const Survey& survey) {
  nlohmann::ordered_json json;
  for (const Headroom& row : survey.headroom)
    json["limits"][row.key] = {{"used", row.used}, {"limit", row.limit}};
  json["docking"] = {{"memoryBytes", survey.weight.memory_bytes()},
                     {"codeBytes", survey.footprint.code},
                     {"share", survey.weight.fee_share()},
                     {"unitsPerMove", survey.fee}};
  json["unsupportedImports"] = survey.unsupported;
  json["warnings"] = survey.warnings;
  return json;
}

}  // namespace drydock::diagnosis
