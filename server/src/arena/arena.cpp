#include "arena/arena.h"

#include <format>
#include <utility>

#include "drydock/contract/text.h"
#include "identity/crypto.h"

namespace drydock::server {

Result<Arena> Arena::open(const Path& folder, Config config, TimeSource now) {
  return Store::open(folder).transform([&](std::unique_ptr<Store> store) {
    create_directories(folder / kBlobsFolder);
    Arena arena{folder,
                std::move(config),
                std::move(now),
                std::move(store),
                worker::Blobs(folder / kBlobsFolder),
                ""};
    arena.secret = arena.write([](const Moment& at) {
      at.sql.run("UPDATE arena SET secret = ?, opened_at = ? WHERE secret IS NULL",
                 {Bytes{random_bytes(kKeyBytes)}, at.now});
      return at.sql.value<std::string>("SELECT secret FROM arena").value();
    });
    return arena;
  });
}

bool Arena::has_room() const {
  const auto bytes = free_bytes(folder);
  return !bytes || std::cmp_greater_equal(*bytes / kMiB, config.min_free_mib);
}

Answer<Entry> find_engine(Sql& sql, std::string_view name) {
  if (auto engine = engine_named(sql, name)) return std::move(*engine);
  return refuse("not_found", std::format("There is no engine called {}", in_quotes(name)));
}

}  // namespace drydock::server
