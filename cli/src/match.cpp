// drydock match: many games between two engines or more.

#include <format>

#include "drydock/instrumenter/admission.h"
#include "drydock/referee/text.h"
#include "engines.h"
#include "match_view.h"
#include "models.h"
#include "progress.h"
#include "queue.h"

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

bool is_model(const std::string& player) { return player.starts_with(kModelPrefix); }

Result<> check_model_options(const Arguments& arguments) {
  const MatchArguments& given = arguments.match;
  const auto models = std::ranges::count_if(given.engines, is_model);
  const auto names_model = [&](std::size_t number) {
    return number == 0 ? models > 0
                       : number <= given.engines.size() && is_model(given.engines[number - 1]);
  };
  if (models > 0 && arguments.game != referee::GameKind::Chess)
    return misuse("Decision models play only chess");
  if (models > 0 && arguments.queue.url)
    return misuse("Decision models cannot play through --queue");
  if (!std::ranges::all_of(std::views::keys(given.model_names), names_model) ||
      !std::ranges::all_of(std::views::keys(given.key_files), names_model))
    return misuse("--model and --key-file are for a player that is decision:URL");
  if (models > 1 && given.key_files.contains(0))
    return misuse("With two models, --key-file N:FILE must say whose key it is");
  return {};
}

Result<NamedEngine> read_player(const Arguments& arguments, std::size_t number) {
  EngineArguments own{arguments.match.engines[number - 1], {}};
  for (const auto& [owner, file] : arguments.match.files)
    if (owner == 0 || owner == number) own.files.push_back(file);
  auto engine = read_engine(own, arguments.game);
  const auto admitted = engine.and_then([](const Engine& read) { return admit(read.wasm); });
  if (admitted) return engine;
  return failure(admitted.error().code,
                 std::format("{}: {}", shown(own.module), admitted.error().message),
                 admitted.error().hint);
}

Result<std::vector<NamedEngine>> read_players(const Arguments& arguments,
                                              const ModelSeats& models) {
  std::vector<NamedEngine> players;
  for (std::size_t number = 1; number <= arguments.match.engines.size(); ++number) {
    const auto model = models.find(number);
    auto player = model == models.end()
                      ? read_player(arguments, number)
                      : NamedEngine{model->second.player.engine, model->second.name};
    if (!player) return std::unexpected(player.error());
    // Two builds of one engine often have one file name.
    const std::string stem = player->name.substr(0, player->name.find("..."));
    for (std::size_t suffix = number;
         std::ranges::contains(players, player->name, &NamedEngine::name); ++suffix)
      player->name = referee::printable(
          std::format("{}-{}", stem.substr(0, referee::kMaxNameCharacters - 8), suffix));
    players.push_back(std::move(*player));
  }
  return players;
}

match::Plan plan_of(const Arguments& arguments, const std::vector<NamedEngine>& engines) {
  const MatchArguments& given = arguments.match;
  match::Plan plan{*arguments.game,
                   {},
                   given.is_gauntlet,
                   given.games.value_or(given.sprt ? kGamesForATest : kUsualGames),
                   arguments.seed.value_or(0),
                   given.adjudication};
  plan.can_be_replayed = std::ranges::none_of(given.engines, is_model);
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
                                       const ModelSeats& models, const match::Plan& plan,
                                       bool plays_here) {
  const auto compiler = open_compiler();
  if (!compiler) return std::unexpected(compiler.error());
  std::map<std::string, std::shared_ptr<const worker::BuiltEngine>> built;
  for (const auto& [number, engine, seat] :
       std::views::zip(std::views::iota(1UZ), engines, plan.engines)) {
    auto& player = built[seat.engine.content_hash()];
    if (models.contains(number)) {
      player = std::make_shared<const worker::BuiltEngine>(models.at(number).player);
      continue;
    }
    Progress progress;
    const BuildOptions options = progress.options_for(engine.name);
    const bool is_long =
        static_cast<double>(plan.games) * static_cast<double>(seat.movetime.count()) >=
        kGamesWorthTheBestBuild;
    auto build = is_long && plays_here ? compiler->build_best(engine, plan.game, options)
                                       : build_to_run(*compiler, engine, plan.game, options);
    if (!build) return std::unexpected(build.error());
    player = std::make_shared<const worker::BuiltEngine>(engine, std::move(*build));
  }
  return [built](const worker::EngineRef& ref, referee::GameKind) {
    return built.at(ref.content_hash());
  };
}

}  // namespace

Result<> run_match(const Arguments& arguments, const Console& console) {
  const MatchArguments& given = arguments.match;
  const auto models =
      check_options(given).and_then([&] { return check_model_options(arguments); }).and_then([&] {
        return std::ranges::any_of(given.engines, is_model) ? seat_models(arguments) : ModelSeats();
      });
  const auto engines = models.and_then(std::bind_front(read_players, std::cref(arguments)));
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

  return build_all(*engines, *models, plan, !arguments.queue.url)
      .and_then([&](const worker::EngineSource& source) {
        auto local = start_job_threads(source, given.jobs);
        return arguments.queue.url
                   ? share_match(arguments, {engines->begin(), engines->end()}, std::move(local))
                   : std::move(local);
      })
      .and_then([&](const std::unique_ptr<worker::JobQueue>& queue) {
        Progress progress;
        const auto show = progress.options_for("").progress;
        const auto started = Clock::now();
        return play_match(
            plan, std::move(*openings), *queue, journal ? &*journal : nullptr,
            [&](const match::Score& score) {
              show(progress_text(plan, score, Clock::now() - started),
                   static_cast<double>(score.games) / static_cast<double>(score.planned));
            });
      })
      .transform([&](const match::Score& score) { show_match(console, plan, score); });
}

}  // namespace drydock::cli
