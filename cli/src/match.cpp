// drydock match: many games between two engines or more.

#include <format>

#include "drydock/instrumenter/admission.h"
#include "drydock/referee/text.h"
#include "engines.h"
#include "match_view.h"
#include "progress.h"

namespace drydock::cli {
namespace {

constexpr std::uint64_t kUsualGames = 100;
// A sequential test ends by itself.
constexpr std::uint64_t kGamesForATest = 1'000'000;
// With fewer games than this, counted at 1 ms a move, the best build takes longer than it saves.
constexpr double kGamesWorthTheBestBuild = 200;

std::unexpected<Error> misuse(std::string problem) {
  return failure("usage", std::move(problem), "See `drydock match --help`.");
}

Result<> check_options(const MatchArguments& given) {
  const std::size_t count = given.engines.size();
  if (count < 2) return misuse("A match needs two engines or more");
  if (given.sprt && count > 2) return misuse("--sprt compares two engines");
  if (count > 2 && given.games.value_or(0) % 2 == 1)
    return misuse("With three engines or more, --games must be even");
  for (const auto& [number, file] : given.files)
    if (number > count)
      return misuse(std::format("--file names engine {}, and there are {}", number, count));
  if (!given.odds.empty() && given.odds.rbegin()->first > count)
    return misuse(
        std::format("--odds names engine {}, and there are {}", given.odds.rbegin()->first, count));
  return {};
}

Result<std::vector<NamedEngine>> read_engines(const Arguments& arguments) {
  std::vector<NamedEngine> engines;
  for (const std::string& module : arguments.match.engines) {
    EngineArguments own{module, {}};
    for (const auto& [number, file] : arguments.match.files)
      if (number == 0 || number == engines.size() + 1) own.files.push_back(file);
    auto engine = read_engine(own, arguments.game);
    auto admitted = engine.and_then([](const Engine& read) { return admit(read.wasm); });
    if (!admitted)
      return failure(admitted.error().code,
                     std::format("{}: {}", shown(module), admitted.error().message),
                     admitted.error().hint);
    // Two builds of one engine often have one file name.
    const std::string stem = engine->name.substr(0, engine->name.find("..."));
    for (std::size_t number = engines.size() + 1;
         std::ranges::contains(engines, engine->name, &NamedEngine::name); ++number)
      engine->name = referee::printable(
          std::format("{}-{}", stem.substr(0, referee::kMaxNameCharacters - 8), number));
    engines.push_back(std::move(*engine));
  }
  return engines;
}

match::Plan plan_of(const Arguments& arguments, const std::vector<NamedEngine>& engines) {
  const MatchArguments& given = arguments.match;
  match::Plan plan{*arguments.game,
                   {},
                   given.is_gauntlet,
                   given.games.value_or(given.sprt ? kGamesForATest : kUsualGames),
                   arguments.seed.value_or(0),
                   given.adjudication};
  if (given.sprt)
    plan.sprt = {given.sprt->first, given.sprt->second,
                 given.sprt_model == "logistic" ? match::Sprt::Model::Logistic
                                                : match::Sprt::Model::Normalised};
  for (const NamedEngine& engine : engines) {
    const auto odds = given.odds.find(plan.engines.size() + 1);
    plan.engines.push_back({engine.name, worker::EngineRef::of(engine),
                            odds == given.odds.end() ? arguments.movetime : odds->second});
  }
  return plan;
}

Result<worker::EngineSource> build_all(const std::vector<NamedEngine>& engines,
                                       const match::Plan& plan) {
  const auto compiler = open_compiler();
  if (!compiler) return std::unexpected(compiler.error());
  BuiltEngines built;
  for (const auto& [engine, seat] : std::views::zip(engines, plan.engines)) {
    Progress progress;
    const BuildOptions options = progress.options_for(engine.name);
    const bool is_long =
        static_cast<double>(plan.games) * static_cast<double>(seat.movetime.count()) >=
        kGamesWorthTheBestBuild;
    auto build = is_long ? compiler->build_best(engine, plan.game, options)
                         : build_to_run(*compiler, engine, plan.game, options);
    if (!build) return std::unexpected(build.error());
    built.add(engine, std::move(*build));
  }
  return built;
}

}  // namespace

Result<> run_match(const Arguments& arguments, const Console& console) {
  const MatchArguments& given = arguments.match;
  const auto engines = check_options(given).and_then([&] { return read_engines(arguments); });
  if (!engines) return std::unexpected(engines.error());
  const match::Plan plan = plan_of(arguments, *engines);
  auto openings = given.book ? match::Openings::from_book(*given.book, plan.game, plan.seed)
                             : match::Openings(plan.game, plan.seed);
  if (!openings) return std::unexpected(openings.error());
  std::optional<match::Journal> journal;
  if (given.out) {
    auto opened = match::Journal::open(*given.out, plan.identity());
    if (!opened) return std::unexpected(opened.error());
    journal = std::move(*opened);
  }

  return build_all(*engines, plan)
      .and_then([&](const worker::EngineSource& source) {
        Progress progress;
        const auto show = progress.options_for("").progress;
        const auto started = Clock::now();
        return play_match(
            plan, std::move(*openings), *start_job_threads(source, given.jobs),
            journal ? &*journal : nullptr, [&](const match::Score& score) {
              show(progress_text(plan, score, Clock::now() - started),
                   static_cast<double>(score.games) / static_cast<double>(score.planned));
            });
      })
      .transform([&](const match::Score& score) { show_match(console, plan, score); });
}

}  // namespace drydock::cli
