// drydock compile: puts an engine's fastest build in the cache.

#include <chrono>
#include <format>

#include "drydock/contract/text.h"
#include "drydock/instrumenter/admission.h"
#include "engines.h"
#include "progress.h"

namespace drydock::cli {

Result<> compile(const Arguments& arguments, const Console& console) {
  const auto started = std::chrono::steady_clock::now();
  const auto engine = read_engine(arguments.engine, arguments.game);
  if (!engine) return std::unexpected(engine.error());
  const auto compiler = admit(engine->wasm).and_then([](const Module&) { return open_compiler(); });
  if (!compiler) return std::unexpected(compiler.error());
  const auto build =
      compiler->build_best(*engine, arguments.game, Progress().options_for(engine->name));
  if (!build) return std::unexpected(build.error());

  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
  const std::string cpu = std::format("x86-64-v{}", compiler->cpu_level());
  console.json({{"ok", true},
                {"rawSha256", engine->sha256},
                {"tier", build->tier == Tier::Best ? "best" : "quick"},
                {"setback", build->setback.empty() ? Json() : Json(build->setback)},
                {"cpu", cpu},
                {"nativeBytes", build->object.size()},
                {"seconds", took.count()}});
  console.line(std::format("{} {}: {} for {}, in {:.1f} s",
                           console.styled(Style::Green, "Compiled"), engine->name,
                           size_text(build->object.size()), cpu, took.count()));
  if (build->tier != Tier::Best)
    console.line(
        std::format("This is the quick build, since optimising failed. {}.", build->setback));
  return {};
}

}  // namespace drydock::cli
