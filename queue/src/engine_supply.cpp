#include "engine_supply.h"

#include <format>

#include "drydock/aotc/sha256.h"
#include "drydock/instrumenter/admission.h"
#include "drydock/worker/recent_engines.h"

namespace drydock::queue {
namespace {

Result<std::string> fetch_file(const std::string& job, const std::string& hash, std::size_t most,
                               const AskForFile& ask) {
  std::string bytes;
  for (bool is_whole = false; !is_whole;) {
    const auto answer = ask({job, hash, bytes.size()});
    if (!answer) return answer;
    const auto chunk = decode_chunk(*answer, most);
    if (!chunk || chunk->offset != bytes.size())
      return failure("blob_missing", std::format("The sender does not give the file {}", hash),
                     "See its log.");
    bytes += chunk->bytes;
    is_whole = bytes.size() == chunk->total;
  }
  if (sha256(bytes) != hash)
    return failure("blob_damaged", std::format("The file {} does not match its hash", hash),
                   "Check who else can publish on the broker.");
  return bytes;
}

// The sender's word that a module was admitted is not taken.
Result<Build> admit_and_build(const Compiler& compiler, Tier tier, const Engine& engine,
                              referee::GameKind game) {
  return admit_files(engine.files)
      .and_then([&] { return admit(engine.wasm); })
      .and_then([&](const Module&) -> Result<Build> {
        if (tier == Tier::Best) return compiler.build_best(engine, game, {});
        if (auto cached = compiler.find(engine, game)) return std::move(*cached);
        return compiler.build_quick(engine, {});
      });
}

}  // namespace

Result<Engine> fetch_engine(const std::string& job, const worker::EngineRef& ref,
                            const AskForFile& ask) {
  auto wasm = fetch_file(job, ref.sha256, kMaxModuleBytes, ask);
  if (!wasm) return std::unexpected(wasm.error());
  Engine engine{std::move(*wasm), ref.sha256, {}};
  std::size_t room = kMaxFileBytes;
  for (const auto& [path, hash] : ref.files) {
    auto bytes = fetch_file(job, hash, room, ask);
    if (!bytes) return std::unexpected(bytes.error());
    room -= bytes->size();
    engine.files.push_back({path, std::move(*bytes)});
  }
  return engine;
}

Play compile_and_play(Compiler compiler, Tier tier) {
  return [compiler = std::move(compiler), tier, recent = std::make_shared<worker::RecentEngines>()](
             const worker::Job& job, const Fetch& fetch, const worker::Progress& progress) {
    const auto source = [&](const worker::EngineRef& ref,
                            referee::GameKind game) -> Result<worker::RecentEngines::Held> {
      if (auto known = recent->find(ref.content_hash())) return known;
      auto engine = fetch(ref);
      if (!engine) return std::unexpected(engine.error());
      return admit_and_build(compiler, tier, *engine, game).transform([&](Build build) {
        auto built =
            std::make_shared<const worker::BuiltEngine>(std::move(*engine), std::move(build));
        recent->keep(ref.content_hash(), built);
        return built;
      });
    };
    return run_job(job, source, {}, progress);
  };
}

}  // namespace drydock::queue
