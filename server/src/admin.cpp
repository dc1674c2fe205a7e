#include "drydock/server/admin.h"

#include <sys/stat.h>

#include <format>

#include "arena/departures.h"
#include "arena/forms.h"
#include "arena/housekeeping.h"
#include "arena/references.h"
#include "drydock/contract/text.h"
#include "drydock/instrumenter/admission.h"
#include "drydock/referee/play.h"
#include "drydock/referee/text.h"
#include "drydock/runtime/engine_process.h"
#include "drydock/server/identity.h"
#include "rounds/archive.h"

namespace drydock::server {
namespace {

using Done = Admin::Done;

constexpr double kLargestDifference = 2000;

Result<Entry> engine_called(Sql& sql, const std::string& name) {
  return find_engine(sql, name).transform_error([](const Refusal& refusal) {
    return Error{refusal.code, refusal.message, "GET /api/engines lists them."};
  });
}

Result<Author> author_called(Sql& sql, const std::string& name) {
  if (auto author = author_named(sql, name)) return std::move(*author);
  return failure("not_found", "There is no author called " + in_quotes(name),
                 "Use the author's present name.");
}

std::optional<GameKind> game_of_reference(const std::string& name) {
  if (!has_name_form(name) || !is_reserved_name(name)) return {};
  return referee::parse_game_kind(name.substr(name.rfind('-') + 1));
}

// An anchor or a baseline that loses every game would spoil every rating, and open the gate.
Result<> try_out(const Path& data, const Engine& engine, GameKind game) {
  const Path cache = data / "scratch" / engine.sha256;
  const auto fault =
      Cache::open(cache)
          .and_then(Compiler::open)
          .and_then([&](const Compiler& compiler) { return compiler.build_quick(engine, {}); })
          .and_then([&](const Build& build) {
            EngineProcess process(build.object, engine.files, {});
            return referee::shake_hands(game, process);
          });
  remove_quietly(cache);
  if (!fault) return std::unexpected(fault.error());
  if (*fault)
    return failure("no_handshake", "The engine " + **fault,
                   std::format("Check that it plays {}.", name_of(game)));
  return {};
}

// An engine's files are deleted only long after it has left, so one that has gone since the
// database was copied is not missed.
Result<> copy_blobs(const Path& from, const Path& to) {
  create_directory(to / Arena::kBlobsFolder);
  Sql copy(to / Store::kFile);
  Sql live(from / Store::kFile);
  for (const std::string& hash : blobs_in_use(copy)) {
    const auto bytes = read_file(from / Arena::kBlobsFolder / hash, kMaxFileBytes);
    if (!bytes && !blobs_in_use(live).contains(hash)) continue;
    const auto copied = bytes.and_then([&](const std::string& blob) {
      return replace_file_durably(to / Arena::kBlobsFolder / hash, blob);
    });
    if (!copied) return copied;
  }
  return {};
}

}  // namespace

Result<Admin> Admin::open(const Path& data) {
  if (std::error_code ignored; !exists(data / Store::kFile, ignored))
    return failure("bad_data", shown(data) + " has no arena",
                   "Give --data the folder that `drydock serve` has.");
  return Arena::open(data, {}, system_time).transform([](Arena arena) {
    return Admin(std::make_shared<const Arena>(std::move(arena)));
  });
}

Done Admin::pause(const std::string& reason) const {
  const std::string shown_reason = referee::printable(reason, referee::kMaxMessageCharacters);
  arena_->write(
      [&](const Moment& at) { at.sql.run("UPDATE arena SET pause_reason = ?", {shown_reason}); });
  return "Paused. Games under way will finish.";
}

Done Admin::resume() const {
  arena_->write([](const Moment& at) { at.sql.run("UPDATE arena SET pause_reason = NULL"); });
  return "Resumed, unless a daily limit holds it.";
}

Done Admin::reinstate(const std::string& engine) const {
  return arena_->write([&](const Moment& at) {
    return engine_called(at.sql, engine).transform([&](const Entry& entry) {
      at.sql.run("UPDATE engines SET is_suspended = FALSE, guard_voids = 0 WHERE id = ?",
                 {entry.id});
      return std::format("{} is not suspended.", engine);
    });
  });
}

Done Admin::remove(const std::string& engine, bool hides_name) const {
  Done done = arena_->write([&](const Moment& at) {
    return engine_called(at.sql, engine).and_then([&](const Entry& entry) -> Done {
      if (engine == anchor_name(entry.game) || (hides_name && entry.is_reference))
        return failure("bad_request", std::format("{} is needed under that name", engine),
                       "Use `drydock admin reference` to replace it.");
      remove_engine(at, entry, kRemoved);
      // No registration can have a name with a dot.
      if (hides_name)
        at.sql.run(
            "UPDATE engines SET hidden_name = coalesce(hidden_name, name), name = 'removed.' || "
            "id, agent = NULL WHERE id = ?",
            {entry.id});
      return std::format("{} is removed from official games.", *engine_name(at.sql, entry.id));
    });
  });
  arena_->store->empty_log();
  return done;
}

Done Admin::set_flag(const std::string& author, bool is_flagged) const {
  return arena_->write([&](const Moment& at) {
    return author_called(at.sql, author).transform([&](const Author& found) {
      at.sql.run("UPDATE authors SET is_flagged = ? WHERE id = ?", {is_flagged, found.id});
      return std::format("{} is {}flagged.", author, is_flagged ? "" : "not ");
    });
  });
}

Done Admin::replace_key(const std::string& author, const std::string& public_key) const {
  const auto key = parse_public_key(public_key);
  if (!key)
    return failure("bad_key", in_quotes(public_key) + " is not a public key",
                   "Give the `x` of the author's key file.");
  return arena_->write([&](const Moment& at) {
    return author_called(at.sql, author).and_then([&](const Author& found) -> Done {
      if (const auto holder = author_with_key(at.sql, *key); holder && holder->id != found.id)
        return failure("bad_key", std::format("That is the key of {}", holder->name),
                       "Have the author make a new one.");
      at.sql.run("UPDATE authors SET public_key = ? WHERE id = ?", {key, found.id});
      return std::format("{} has the new key.", author);
    });
  });
}

Done Admin::replace_reference(const std::string& name, const Engine& engine) const {
  const auto game = game_of_reference(name);
  if (!game)
    return failure(
        "invalid_name", in_quotes(name) + " is not a reference engine's name",
        "Start it with squire-, sentinel-, warden- or tiny-, and end it with chess or shogi.");
  return admit(engine.wasm)
      .and_then([&](const Module&) { return try_out(arena_->folder, engine, *game); })
      .transform([&] {
        arena_->write(
            [&](const Moment& at) { install_reference(*arena_, at, name, *game, engine); });
        return std::format("{} is installed. Its rating starts afresh, with no link.", name);
      });
}

Done Admin::link(const std::string& one, const std::string& other, double difference,
                 double error95) const {
  const bool is_in_range =
      std::abs(difference) <= kLargestDifference && error95 >= 1 && error95 <= kLargestDifference;
  if (!is_in_range)
    return failure(
        "bad_request",
        std::format("A difference is at most {0}, and a margin from 1 to {0}", kLargestDifference),
        "Both are in points of rating.");
  return arena_->write([&](const Moment& at) -> Done {
    const auto first = engine_called(at.sql, one);
    const auto second = first.and_then([&](const Entry&) { return engine_called(at.sql, other); });
    if (!second) return std::unexpected(second.error());
    if (one == other || !first->is_reference || !second->is_reference ||
        first->game != second->game)
      return failure("bad_request", "A link joins two reference engines of one game",
                     "Check the names.");
    link_references(at, first->id, second->id, difference, error95);
    return std::format("{} is {:g} ±{:g} above {}.", one, difference, error95, other);
  });
}

Done Admin::export_rounds(const Path& file) const {
  return arena_->read([&](const Moment& at) { return export_round_games(at.sql, file); })
      .transform([&](std::int64_t count) {
        return std::format("Wrote {} games to {}.", count, shown(file));
      });
}

Done Admin::back_up(const Path& destination) const try {
  const Path folder = weakly_canonical(absolute(destination) / "").parent_path();
  if (exists(folder))
    return failure("bad_request", shown(folder) + " exists", "Name a new folder.");
  std::string draft = folder.native() + ".partial-XXXXXX";
  if (mkdtemp(draft.data()) == nullptr) return system_failure("make " + shown(folder));
  const auto remove_draft = [](const std::string* path) { remove_quietly(*path); };
  const std::unique_ptr<const std::string, decltype(remove_draft)> guard(&draft);

  arena_->store->copy_to(Path(draft) / Store::kFile);
  return copy_blobs(arena_->folder, draft)
      .and_then([&] { return sync_to_disk(Path(draft) / Store::kFile); })
      .and_then([&] { return sync_to_disk(draft); })
      .and_then([&] {
        std::filesystem::rename(draft, folder);
        return sync_to_disk(folder.parent_path());
      })
      .transform([&] { return std::format("Backed up to {}.", shown(folder)); });
} catch (const std::exception& error) {
  return std::unexpected(error_of(error));
}

}  // namespace drydock::server
