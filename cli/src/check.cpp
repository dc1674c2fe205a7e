// drydock check: whether the arena takes an engine, and how near it is to each limit, and what
// would make it lose.

#include <format>
#include <set>

#include "drydock/aotc/sha256.h"
#include "drydock/contract/preview1.h"
#include "drydock/contract/text.h"
#include "drydock/diagnosis/trials.h"
#include "drydock/instrumenter/admission.h"
#include "drydock/runtime/wasi.h"
#include "inspection.h"
#include "progress.h"
#include "turn_view.h"

namespace drydock::cli {
namespace {

// tinyai.run must also rewrite a module within the check's 72 MiB.
constexpr std::size_t kCodeBytesToWarnOf = 2 * kMiB;

struct Headroom {
  std::string_view key;
  std::string_view label;
  std::uint64_t used;
  std::uint64_t limit;
  std::string (*show)(std::uint64_t) = with_commas;
};

std::vector<Headroom> headroom_of(const Module& module, std::size_t files, std::size_t file_bytes) {
  const Usage& usage = module.usage;
  return {
      {"moduleBytes", "Module size", module.bytes.size(), kMaxModuleBytes, size_text},
      {"memoryBytes", "Memory at the start", module.initial_pages * kPageBytes,
       kMaxPages * kPageBytes, size_text},
      {"files", "Data files", files, kMaxFiles},
      {"fileBytes", "Size of data files", file_bytes, kMaxFileBytes, size_text},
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

std::string row_of(const Headroom& row, const Console& console) {
  const double share = static_cast<double>(row.used) / static_cast<double>(row.limit);
  const std::string text = std::format("  {:<27}{:>11} of {:<12}{:>4.0f}%", row.label,
                                       row.show(row.used), row.show(row.limit), 100 * share);
  return share >= 0.8 ? console.styled(Style::Yellow, text) : text;
}

std::set<std::string_view> unsupported_imports(const Module& module) {
  std::set<std::string_view> names;
  for (const std::string_view name : module.imports)
    if (!Wasi::supports(preview1_index(name).value())) names.insert(name);
  return names;
}

Result<diagnosis::Trials> run_trials(const Arguments& arguments, const NamedEngine& engine,
                                     referee::GameKind game) {
  const auto compiler = open_compiler();
  const auto build = compiler.and_then([&](const Compiler& opened) {
    return build_to_run(opened, engine, game, Progress().options_for(engine.name));
  });
  if (!build) return std::unexpected(build.error());
  const referee::GameSettings settings{
      game, arguments.seed.value_or(0), arguments.movetime, {{engine.name, engine.sha256}}};
  return subject_of(*compiler, engine, *build, random_state(settings.seed, true))
      .and_then([&](const diagnosis::Subject& subject) { return try_engine(settings, subject); });
}

std::string row_of(const diagnosis::Trial& trial, const Console& console) {
  const std::string title = std::format("  {:<17}", trial.title);
  if (trial.fault) return title + console.styled(Style::Red, "failed") + "  " + *trial.fault;
  return std::format("{}{}  {:<7}{:>11} of {} ms{}", title, console.styled(Style::Green, "passed"),
                     trial.move, milliseconds_text(trial.charged), trial.limit.count(),
                     trial.first_clock == 0 || trial.move.empty()
                         ? ""
                         : ", first clock read at " + milliseconds_text(trial.first_clock));
}

Result<> report_trials(const diagnosis::Trials& tried, const Console& console, Json& report) {
  console.line();
  for (const diagnosis::Trial& trial : tried.trials) {
    console.line(row_of(trial, console));
    report["trials"].push_back(to_json(trial));
  }
  show_diagnosis(console, tried.diagnosis);
  report["diagnosis"] = to_json(tried.diagnosis);
  const auto failed =
      std::ranges::find_if(tried.trials, [](const auto& trial) { return trial.fault.has_value(); });
  if (failed == tried.trials.end()) return {};
  console.keep_for_error(report);
  const diagnosis::Finding& cause = tried.diagnosis.findings.front();
  return failure("engine_failed", "The engine is admitted, but would lose. " + cause.message,
                 cause.hint);
}

}  // namespace

Result<> check(const Arguments& arguments, const Console& console) {
  const auto engine = read_engine(arguments.engine, arguments.game);
  if (!engine) return std::unexpected(engine.error());
  const auto module = admit(engine->wasm);
  if (!module) return std::unexpected(module.error());

  Json report{{"ok", true}, {"rawSha256", engine->sha256}, {"files", Json::array()}};
  std::size_t file_bytes = 0;
  for (const auto& [path, bytes] : engine->files) {
    report["files"].push_back({{"path", path}, {"bytes", bytes.size()}, {"sha256", sha256(bytes)}});
    file_bytes += bytes.size();
  }
  console.line(std::format("{} {}", console.styled(Style::Green, "Accepted"), engine->name));
  console.line(console.styled(Style::Faint, "SHA-256 " + engine->sha256) + '\n');

  for (const Headroom& row : headroom_of(*module, engine->files.size(), file_bytes)) {
    report["limits"][row.key] = {{"used", row.used}, {"limit", row.limit}};
    console.line(row_of(row, console));
  }

  const std::size_t memory = module->initial_pages * kPageBytes;
  const DockingWeight weight(memory + file_bytes + module->code_bytes);
  const std::uint64_t fee =
      DockingWeight(0).budget_for(kDefaultMoveTime) - weight.budget_for(kDefaultMoveTime);
  report["docking"] = {{"memoryBytes", weight.memory_bytes()},
                       {"codeBytes", module->code_bytes},
                       {"share", weight.fee_share()},
                       {"unitsPerMove", fee}};
  console.line(std::format(
      "\nDocking fee at the start: {:.0f}% of each move ({} CYC of {} ms),\n"
      "for {} of memory, {} of files and {} of code. Growing memory raises it.",
      100 * weight.fee_share(), with_commas((fee + kInstructionsPerCyc / 2) / kInstructionsPerCyc),
      kDefaultMoveTime.count(), size_text(memory), size_text(file_bytes),
      size_text(module->code_bytes)));

  const std::set<std::string_view> unsupported = unsupported_imports(*module);
  report["unsupportedImports"] = unsupported;
  if (!unsupported.empty())
    console.line(std::format("Imported, and ENOSYS if called: {:n:s}.", unsupported));

  report["warnings"] = Json::array();
  const auto warn = [&](const std::string& warning) {
    report["warnings"].push_back(warning);
    console.line(std::format("\n{} {}", console.styled(Style::Yellow, "Warning:"), warning));
  };
  if (module->code_bytes >= kCodeBytesToWarnOf)
    warn(
        std::format("from about {} of code, tinyai.run itself may refuse a module as too large. "
                    "Optimise for size, and move tables into data files.",
                    size_text(kCodeBytesToWarnOf)));
  if (!module->segments_fit)
    warn("a segment does not fit in its memory or table, so the engine will crash as it starts.");
  if (arguments.game) {
    const Result<> passed =
        run_trials(arguments, *engine, *arguments.game).and_then([&](const auto& tried) {
          return report_trials(tried, console, report);
        });
    if (!passed) return passed;
  }
  console.json(report);
  return {};
}

}  // namespace drydock::cli
