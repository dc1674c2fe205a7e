#include "drydock/aotc/compiler.h"

#include <algorithm>
#include <format>

#include "drydock/aotc/sha256.h"
#include "drydock/system/bytes.h"
#include "training.h"
#include "workshop.h"

namespace drydock {
namespace {

using referee::GameKind;

constexpr std::string_view kCompiling = "Compiling";
// With more, the quick build comes first, in case no time is left for it afterwards. With fewer, it
// fills the cores that the one hot part leaves idle.
constexpr std::size_t kManyParts = 40;

Result<std::string> optimise(Workshop& workshop, std::span<const Unit> quick, const Engine& engine,
                             std::optional<GameKind> game, BuildOptions options) {
  options.cancellation = workshop.cancellation();
  return workshop.prepare(kTrainingTask, Effort::Minimal)
      .and_then([&](const std::vector<Unit>& units) {
        return workshop.build(units, "Preparing to train");
      })
      .and_then([&](const std::string& object) { return train(object, engine, game, options); })
      .and_then([&](const std::vector<std::uint64_t>& counters) {
        return workshop.prepare(kHotTask, Effort::Full, bytes_of(std::span(counters)));
      })
      .and_then([&](std::vector<Unit> units) {
        units.append_range(quick);
        return workshop.build(units, "Optimising");
      });
}

}  // namespace

Result<Compiler> Compiler::open(Cache cache) {
  return Toolchain::find().transform([&](Toolchain toolchain) {
    return Compiler(std::move(cache), std::make_shared<Toolchain>(std::move(toolchain)));
  });
}

int Compiler::cpu_level() const { return toolchain_->cpu_level(); }

std::string Compiler::key_of(const Engine& engine, std::string_view kind) const {
  return sha256(std::format("{} {} {}", toolchain_->identity(), engine.sha256, kind));
}

// Data files steer training, but a build serves any, and hashing them would slow every start.
std::string Compiler::best_key(const Engine& engine, std::optional<GameKind> game) const {
  std::vector<std::string> files;
  files.reserve(engine.files.size());
  for (const auto& [path, bytes] : engine.files)
    files.push_back(std::format("{}={}", path, bytes.size()));
  std::ranges::sort(files);
  return key_of(engine, std::format("best {} {}", game ? name_of(*game) : "any", files));
}

Result<std::string> Compiler::instrument(const Engine& engine, const BuildOptions& options) const {
  return cache_.claim(key_of(engine, kInstrumentTask), options.cancellation)
      .and_then([&](const WorkFolder& folder) {
        return Workshop(*toolchain_, cache_, folder, engine, options).translate(kInstrumentTask);
      });
}

std::optional<Build> Compiler::find(const Engine& engine, std::optional<GameKind> game) const {
  for (const std::optional<GameKind> trained : {game, {}, {GameKind::Chess}, {GameKind::Shogi}}) {
    if (game && trained && trained != game) continue;
    if (auto object = cache_.find(best_key(engine, trained)))
      return Build{Tier::Best, std::move(*object)};
  }
  if (auto object = cache_.find(key_of(engine, kQuickTask)))
    return Build{Tier::Quick, std::move(*object)};
  return std::nullopt;
}

Result<Build> Compiler::build_quick(const Engine& engine, const BuildOptions& options) const {
  return build_untrained(kQuickTask, engine, options);
}

Result<Build> Compiler::build_traced(const Engine& engine, const BuildOptions& options) const {
  return build_untrained(kTracedTask, engine, options);
}

Result<Build> Compiler::build_untrained(const char* task, const Engine& engine,
                                        const BuildOptions& options) const {
  const auto make = [task](Workshop& workshop) {
    return workshop.prepare(task, Effort::Quick).and_then([&](const std::vector<Unit>& units) {
      return workshop.build(units, kCompiling);
    });
  };
  return find_or_make(key_of(engine, task), engine, options, make)
      .transform([](std::string object) { return Build{Tier::Quick, std::move(object)}; });
}

Result<Build> Compiler::build_best(const Engine& engine, std::optional<GameKind> game,
                                   const BuildOptions& options) const {
  std::optional<std::string> quick;
  const auto make = [&](Workshop& workshop) -> Result<std::string> {
    const auto units = workshop.prepare(kQuickTask, Effort::Quick);
    if (!units) return std::unexpected(units.error());
    const auto make_quick = [&] {
      return workshop.build(*units, kCompiling).and_then([&](std::string object) {
        return workshop.keep(key_of(engine, kQuickTask), quick.emplace(std::move(object)));
      });
    };
    auto best = (units->size() > kManyParts ? make_quick() : Result<>()).and_then([&] {
      return optimise(workshop, *units, engine, game, options);
    });
    if (quick || (!best && best.error().code != kCompileFailed)) return best;
    return make_quick().and_then([&] { return best; });
  };
  auto best = find_or_make(best_key(engine, game), engine, options, make);
  if (best) return Build{Tier::Best, std::move(*best)};
  if (quick && best.error().code == kCompileFailed)
    return Build{Tier::Quick, std::move(*quick), best.error().message};
  return std::unexpected(best.error());
}

Result<std::string> Compiler::find_or_make(
    const std::string& key, const Engine& engine, const BuildOptions& options,
    const std::function<Result<std::string>(Workshop&)>& make) const {
  const auto folder = cache_.claim(key, options.cancellation);
  if (!folder) return std::unexpected(folder.error());
  // Whoever had the folder before may have just made it.
  if (auto object = cache_.find(key)) return std::move(*object);

  options.progress(kCompiling, 0);
  cache_.tidy();
  Workshop workshop(*toolchain_, cache_, *folder, engine, options);
  auto object = make(workshop).and_then([&](std::string made) {
    return workshop.keep(key, made).transform([&] { return std::move(made); });
  });
  cache_.tidy();
  return object;
}

}  // namespace drydock
