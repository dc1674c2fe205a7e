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

constexpr std::size_t kMaxUnstrippedBytes = 512 * kMiB;

std::unexpected<Error> too_large_to_read(const Path& path) {
  return failure("rejected_too_large",
                 std::format("{} is over {}", shown(path), size_text(kMaxUnstrippedBytes)),
                 "Link it with -s.");
}

}  // namespace

Result<std::string> read_unstripped(const Path& path) {
  if (std::error_code error; file_size(path, error) > kMaxUnstrippedBytes && !error)
    return too_large_to_read(path);
  auto wasm = read_file(path, kMaxUnstrippedBytes);
  return wasm && wasm->size() > kMaxUnstrippedBytes ? too_large_to_read(path) : std::move(wasm);
}

Result<referee::GameKind> game_of(std::optional<referee::GameKind> named,
                                  const referee::PlayerFactory& start) {
  if (named) return *named;
  return referee::detect_game(start).transform(
      [](auto game) { return game.value_or(referee::GameKind::Chess); });
}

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
  // The refusal tells how much of the whole file is debug sections.
  if (std::error_code ignored;
      wasm->size() > kMaxModuleBytes && wasm->starts_with('\0') && is_regular_file(path, ignored))
    return std::unexpected(
        admit(read_unstripped(path).value_or(*wasm)).error_or(too_large_to_read(path).error()));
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
