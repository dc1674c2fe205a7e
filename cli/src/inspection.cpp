#include "inspection.h"

#include <ranges>

#include "drydock/instrumenter/admission.h"
#include "progress.h"

namespace drydock::cli {

Result<TracedEngine> TracedEngine::build(const Compiler& compiler, const NamedEngine& engine) {
  return admit(engine.wasm).and_then([&](const Module& module) {
    return compiler.build_traced(engine, Progress().options_for(engine.name + ", traced"))
        .transform([&](Build build) { return TracedEngine(engine, module, std::move(build)); });
  });
}

std::unique_ptr<EngineProcess> TracedEngine::start(std::uint64_t random_state) const {
  return std::make_unique<EngineProcess>(
      build_.object, engine.files,
      ProcessOptions{.random_state = random_state, .traces_wasi = true});
}

diagnosis::Scene TracedEngine::scene_of(const CallProfile& profile) const {
  diagnosis::Scene scene{{}, names.are_kept(), profile.lowest_stack_pointer};
  for (const std::uint64_t function : profile.stack | std::views::reverse)
    scene.backtrace.push_back(short_name(names.of(function)));
  return scene;
}

Result<diagnosis::Subject> subject_of(const Compiler& compiler, const NamedEngine& engine,
                                      const Build& build, std::uint64_t random_state) {
  const auto start = [&engine, &build, random_state]() -> Result<std::unique_ptr<Player>> {
    return std::make_unique<EngineProcess>(build.object, engine.files,
                                           ProcessOptions{random_state});
  };
  const auto inspect = [&compiler, &engine,
                        random_state](std::span<const diagnosis::SeenTurn> turns) {
    return TracedEngine::build(compiler, engine).and_then([&](const TracedEngine& traced) {
      const auto process = traced.start(random_state);
      return repeat(turns, *process)
          .and_then([&](const Turn&) { return process->take_profile(); })
          .transform([&](const CallProfile& profile) { return traced.scene_of(profile); });
    });
  };
  return admit(engine.wasm).transform([&](const Module& module) {
    return diagnosis::Subject{diagnosis::footprint_of(module, engine.files), start, inspect};
  });
}

}  // namespace drydock::cli
