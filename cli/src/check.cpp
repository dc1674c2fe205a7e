// drydock check: whether the arena takes an engine, and how near it is to each limit, and what
// would make it lose.

#include <format>

#include "drydock/aotc/sha256.h"
#include "drydock/contract/text.h"
#include "drydock/diagnosis/trials.h"
#include "drydock/instrumenter/admission.h"
#include "inspection.h"
#include "progress.h"
#include "turn_view.h"

namespace drydock::cli {
namespace {

std::string row_of(const diagnosis::Headroom& row, const Console& console) {
  const auto show = row.is_in_bytes ? size_text : with_commas;
  const double share = static_cast<double>(row.used) / static_cast<double>(row.limit);
  const std::string text = std::format("  {:<27}{:>11} of {:<12}{:>4.0f}%", row.label,
                                       show(row.used), show(row.limit), 100 * share);
  return share >= 0.8 ? console.styled(Style::Yellow, text) : text;
}

void show_survey(const Console& console, const diagnosis::Survey& survey) {
  for (const diagnosis::Headroom& row : survey.headroom) console.line(row_of(row, console));
  console.line(
      std::format("\nDocking fee at the start: {:.0f}% of each move ({} CYC of {} ms),\n"
                  "for {} of memory, {} of files and {} of code. Growing memory raises it.",
                  100 * survey.weight.fee_share(),
                  with_commas((survey.fee + kInstructionsPerCyc / 2) / kInstructionsPerCyc),
                  kDefaultMoveTime.count(), size_text(survey.footprint.initial_memory),
                  size_text(survey.footprint.files), size_text(survey.footprint.code)));
  if (!survey.unsupported.empty())
    console.line(std::format("Imported, and ENOSYS if called: {:n:s}.", survey.unsupported));
  for (const std::string& warning : survey.warnings)
    console.line(std::format("\n{} {}", console.styled(Style::Yellow, "Warning:"), warning));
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
  for (const auto& [path, bytes] : engine->files)
    report["files"].push_back({{"path", path}, {"bytes", bytes.size()}, {"sha256", sha256(bytes)}});
  const diagnosis::Survey survey = diagnosis::survey_of(*module, engine->files);
  report.update(to_json(survey));
  console.line(std::format("{} {}", console.styled(Style::Green, "Accepted"), engine->name));
  console.line(console.styled(Style::Faint, "SHA-256 " + engine->sha256) + '\n');
  show_survey(console, survey);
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
