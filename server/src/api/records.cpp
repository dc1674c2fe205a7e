// One game's moves: as a record, as frames to draw, as a file, and while they are played.

#include <format>

#include "api/views.h"
#include "drydock/referee/frames.h"
#include "store/visits.h"

namespace drydock::server {
namespace {

struct FileFormat {
  std::string_view name;
  GameKind game;
  std::string (*write)(const referee::Record&);
};

// Each game's usual one is first.
constexpr auto kFileFormats = std::to_array<FileFormat>({
    {"pgn", GameKind::Chess, referee::to_pgn},
    {"kif", GameKind::Shogi, referee::to_kif},
    {"csa", GameKind::Shogi, referee::to_csa},
});

Answer<Json> named_record_json(const Call& call) {
  return call.arena.read([&](const Moment& at) -> Answer<Json> {
    const std::string& id = call.request.arguments[0];
    if (auto shared = shared_record_json(at.sql, id)) return std::move(*shared);
    return record_json(at.sql, id);
  });
}

Answer<referee::Record> named_record(const Call& call) {
  return named_record_json(call).transform([](const Json& json) {
    referee::Record record = stored_record(json);
    record.explanation = public_ending(record);
    return record;
  });
}

}  // namespace

Answer<Reply> get_record(const Call& call) {
  return named_record_json(call).transform([](const Json& json) { return json_reply(json); });
}

Answer<Reply> get_frames(const Call& call) {
  return named_record(call).transform([](const referee::Record& record) {
    return json_reply({{"frames", referee::to_json(or_throw(frames_of(record)))}});
  });
}

Answer<Reply> get_download(const Call& call) {
  const auto wanted = call.request.parameter("format");
  return named_record(call).and_then([&](const referee::Record& record) -> Answer<Reply> {
    for (const auto& [name, game, write] : kFileFormats) {
      if (game != record.settings.game || (wanted && wanted != name)) continue;
      return file_reply(write(record), std::format("{}.{}", call.request.arguments[0], name));
    }
    return refuse("bad_request", "format must be pgn for chess, and kif or csa for shogi");
  });
}

Answer<Reply> get_live_games(const Call& call) {
  return game_filter(call.request).transform([&](std::optional<GameKind> wanted) {
    Json games = Json::array();
    call.arena.read([&](const Moment& at) {
      for (const Fixture& fixture : fixtures_under_way(at.sql)) {
        referee::Record record;
        record.settings.game = engine_with_id(at.sql, fixture.engines.first).game;
        if (wanted && wanted != record.settings.game) continue;
        record.moves = call.live.moves_of(fixture.id);
        const auto frames = frames_of(record);
        // One worker's nonsense must not hide the other games.
        if (!frames) continue;
        games.emplace_back(fixture_json(at.sql, fixture))
            .update({{"movetime", fixture.movetime.count()},
                     {"moves", to_json(record)["moves"]},
                     {"frames", referee::to_json(*frames)}});
      }
    });
    return json_reply({{"games", std::move(games)}});
  });
}

}  // namespace drydock::server
