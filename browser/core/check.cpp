// The report of `drydock check`, but for its hashes, which the host takes.

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "bridge.h"
#include "drydock/contract/preview1.h"
#include "drydock/contract/text.h"
#include "drydock/contract/time.h"
#include "drydock/runtime/wasi.h"

namespace drydock::browser {
namespace {

// tinyai.run must also rewrite a module within the check's 72 MiB.
constexpr std::size_t kCodeBytesToWarnOf = 2 * kMiB;

Json limits_of(const Module& module, std::size_t files, std::size_t file_bytes) {
  Json limits;
  const auto add = [&](const char* name, std::uint64_t used, std::uint64_t limit) {
    limits[name] = {{"used", used}, {"limit", limit}};
  };
  const Usage& usage = module.usage;
  add("moduleBytes", module.bytes.size(), kMaxModuleBytes);
  add("memoryBytes", module.initial_pages * kPageBytes, kMaxPages * kPageBytes);
  add("files", files, kMaxFiles);
  add("fileBytes", file_bytes, kMaxFileBytes);
  add("tableEntries", module.slots.size(), kMaxTableEntries);
  add("types", module.types.size(), kMaxTypes);
  add("typeArity", usage.type_arity, kMaxTypeArity);
  add("locals", usage.locals, kMaxLocals);
  add("functionLocals", usage.function_locals, kMaxFunctionLocals);
  add("nesting", usage.nesting, kMaxNesting);
  add("branchTargets", usage.branch_targets, kMaxBranchTargets);
  add("branchWork", usage.branch_work, kMaxBranchWork);
  add("multiValueWork", usage.multi_value_work, kMaxMultiValueWork);
  add("heaviestCall", module.heaviest_weight, kMaxCallDepth);
  return limits;
}

Json docking_of(const Module& module, std::size_t file_bytes) {
  const DockingWeight weight(module.initial_pages * kPageBytes + file_bytes + module.code_bytes);
  return {{"memoryBytes", weight.memory_bytes()},
          {"codeBytes", module.code_bytes},
          {"share", weight.fee_share()},
          {"unitsPerMove",
           DockingWeight(0).budget_for(kDefaultMoveTime) - weight.budget_for(kDefaultMoveTime)}};
}

Json unsupported_of(const Module& module) {
  Json names = Json::array();
  for (std::uint32_t i = 0; i < kPreview1.size(); ++i)
    if (!Wasi::supports(i) && std::ranges::contains(module.imports, kPreview1[i].name))
      names.push_back(kPreview1[i].name);
  return names;
}

Json warnings_of(const Module& module) {
  Json warnings = Json::array();
  if (module.code_bytes >= kCodeBytesToWarnOf)
    warnings.push_back(
        std::format("from about {} of code, tinyai.run itself may refuse a module as too large. "
                    "Optimise for size, and move tables into data files.",
                    size_text(kCodeBytesToWarnOf)));
  if (!module.segments_fit)
    warnings.push_back(
        "a segment does not fit in its memory or table, so the engine will crash as it starts.");
  return warnings;
}

}  // namespace

// Takes a submission, and gives the report or `{error}`.
DRYDOCK_EXPORT(check) void check() {
  const Submission submission = Submission::take();
  const auto module = submission.admit();
  if (!module) {
    give_json({{"error", json_of(module.error())}});
    return;
  }
  const std::size_t file_bytes = submission.file_bytes();
  give_json({{"limits", limits_of(*module, submission.files.size(), file_bytes)},
             {"docking", docking_of(*module, file_bytes)},
             {"unsupportedImports", unsupported_of(*module)},
             {"warnings", warnings_of(*module)}});
}

// Gives the contract's numbers that a page or a command line needs.
DRYDOCK_EXPORT(terms) void terms() {
  give_json({{"maxSeed", kMaxSeed},
             {"movetime", kDefaultMoveTime.count()},
             {"maxMovetime", kMaxMoveTime.count()},
             {"setupTime", kSetupTime.count()},
             {"maxModuleBytes", kMaxModuleBytes},
             {"maxFileBytes", kMaxFileBytes},
             {"maxFiles", kMaxFiles},
             {"instructionsPerMs", kInstructionsPerMillisecond}});
}

}  // namespace drydock::browser
