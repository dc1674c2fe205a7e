#include "drydock/aotc/compiler.h"

#include <format>

#include "drydock/aotc/sha256.h"
#include "workshop.h"

namespace drydock {

Result<Compiler> Compiler::open(Cache cache) {
  return Toolchain::find().transform([&](Toolchain toolchain) {
    return Compiler(std::move(cache), std::make_shared<Toolchain>(std::move(toolchain)));
  });
}

int Compiler::cpu_level() const { return toolchain_->cpu_level(); }

std::string Compiler::key_of(const Engine& engine, std::string_view kind) const {
  return sha256(std::format("{} {} {}", toolchain_->identity(), engine.sha256, kind));
}

Result<std::string> Compiler::instrument(const Engine& engine, const BuildOptions& options) const {
  return cache_.claim(key_of(engine, kInstrumentTask), options.cancellation)
      .and_then([&](const WorkFolder& folder) {
        return Workshop(*toolchain_, cache_, folder, options).translate(kInstrumentTask, engine.wasm);
      });
}

std::optional<Build> Compiler::find(const Engine& engine) const {
  return cache_.find(key_of(engine, kQuickTask)).transform([](std::string object) {
    return Build{Tier::Quick, std::move(object)};
  });
}

Result<Build> Compiler::build_quick(const Engine& engine, const BuildOptions& options) const {
  const std::string key = key_of(engine, kQuickTask);
  const auto folder = cache_.claim(key, options.cancellation);
  if (!folder) return std::unexpected(folder.error());
  if (auto object = cache_.find(key)) return Build{Tier::Quick, std::move(*object)};
  cache_.tidy();
  auto object = Workshop(*toolchain_, cache_, *folder, options).build(kQuickTask, engine.wasm, "Compiling");
  if (!object) return std::unexpected(object.error());
  if (auto stored = cache_.store(key, *object, *folder); !stored) return std::unexpected(stored.error());
  cache_.tidy();
  return Build{Tier::Quick, std::move(*object)};
}

}  // namespace drydock
