#include "engines.h"

#include <format>

#include "drydock/aotc/sha256.h"
#include "drydock/instrumenter/admission.h"
#include "drydock/referee/text.h"
#include "drydock/system/installation.h"

namespace drydock::cli {
namespace {

Result<std::vector<DataFile>> read_files(const std::vector<std::string>& pairs) {
  std::vector<DataFile> files;
  for (const std::string& pair : pairs) {
    const std::size_t equals = pair.find('=');
    auto bytes = read_file(pair.substr(equals + 1), kMaxFileBytes);
    if (!bytes) return std::unexpected(bytes.error());
    files.push_back({pair.substr(0, equals), std::move(*bytes)});
    // After each one, so that a long list of large files is not read to its end.
    if (auto admitted = admit_files(files); !admitted) return std::unexpected(admitted.error());
  }
  return files;
}

}  // namespace

bool is_starter(const EngineArguments& arguments) {
  std::error_code ignored;
  return arguments.module == "starter" && !std::filesystem::is_regular_file("starter", ignored);
}

Result<NamedEngine> read_engine(const EngineArguments& arguments,
                                std::optional<referee::GameKind> game) {
  const Path path = is_starter(arguments)
                        ? bundled_engine(std::format(
                              "starter-{}", name_of(game.value_or(referee::GameKind::Chess))))
                        : Path(arguments.module);
  auto wasm = read_file(path, kMaxModuleBytes);
  if (!wasm) return std::unexpected(wasm.error());
  return read_files(arguments.files).transform([&](std::vector<DataFile> files) {
    std::string hash = sha256(*wasm);
    return NamedEngine{{std::move(*wasm), std::move(hash), std::move(files)},
                       referee::printable(path.stem().native())};
  });
}

Result<Compiler> open_compiler() { return Cache::open_default().and_then(Compiler::open); }

Result<Build> build_to_run(const Compiler& compiler, const Engine& engine,
                           std::optional<referee::GameKind> game, const BuildOptions& options) {
  // Only a module that was admitted, under these rules, can be in the cache.
  if (auto cached = compiler.find(engine, game)) return std::move(*cached);
  return admit(engine.wasm).and_then([&](const Module&) {
    return compiler.build_quick(engine, options);
  });
}

}  // namespace drydock::cli
