#include "drydock/worker/blobs.h"

#include "drydock/aotc/sha256.h"

namespace drydock::worker {

Result<> Blobs::store(const Engine& engine) const {
  Result<> stored = replace_file_durably(folder_ / engine.sha256, engine.wasm);
  for (const DataFile& file : engine.files)
    stored = stored.and_then(
        [&] { return replace_file_durably(folder_ / sha256(file.bytes), file.bytes); });
  return stored;
}

Result<std::string> Blobs::load(const std::string& hash) const {
  auto bytes = read_file(folder_ / hash, kMaxFileBytes);
  if (bytes && sha256(*bytes) != hash)
    return failure("blob_damaged", shown(folder_ / hash) + " is damaged",
                   "Restore it from a backup.");
  return bytes;
}

Result<Engine> Blobs::load(const EngineRef& ref) const {
  auto wasm = load(ref.sha256);
  if (!wasm) return std::unexpected(wasm.error());
  Engine engine{std::move(*wasm), ref.sha256, {}};
  for (const auto& [path, hash] : ref.files) {
    auto bytes = load(hash);
    if (!bytes) return std::unexpected(bytes.error());
    engine.files.push_back({path, std::move(*bytes)});
  }
  return engine;
}

}  // namespace drydock::worker
