#include "drydock/server/server.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "api/api.h"
#include "api/listener.h"
#include "api/monitor.h"
#include "arena/director.h"
#include "arena/references.h"
#include "forum/allowances.h"
#include "forum/threads.h"
#include "operating/metered_workers.h"
#include "rounds/line.h"

namespace drydock::server {
namespace {

// The folder holds modules that are nobody else's to see. The kernel lets go of the lock when its
// holder dies.
Result<Descriptor> take_folder(const Path& folder) {
  std::error_code ignored;
  const bool is_empty = std::ranges::all_of(
      entries_of(folder), [](const Path& entry) { return entry.filename() == "lost+found"; });
  if (!is_empty && !exists(folder / Store::kFile, ignored))
    return failure("bad_data", shown(folder) + " has other files in it, and no arena",
                   "Give --data a new or empty folder, or an arena's.");
  create_directories(absolute(folder).parent_path(), ignored);
  if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST)
    return system_failure("make " + shown(folder));
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock || fchmod(lock.get(), S_IRWXU) != 0) return system_failure("use " + shown(folder));
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0)
    return failure("data_in_use", "Another arena is running in " + shown(folder),
                   "Stop it, or use another folder.");
  return lock;
}

std::unique_ptr<worker::Workers> local_workers(const Arena& arena) {
  const Config& config = arena.config;
  return start_local_workers(arena.blobs,
                             {.builds = arena.folder / "builds",
                              .width = static_cast<std::size_t>(config.workers),
                              .tier = config.optimise ? Tier::Best : Tier::Quick,
                              .move_width = static_cast<std::size_t>(config.visitor_workers),
                              .background_nice = static_cast<int>(config.background_nice)});
}

Result<std::optional<Turnstile>> turnstile_of(const Config& config) {
  if (config.turnstile_site_key.empty()) return std::nullopt;
  return Turnstile::open(config);
}

// What is in the files that the config names.
struct Supplies {
  std::optional<Turnstile> turnstile;
  WordList words;
  RoundSupplies rounds;
};

Result<Supplies> read_supplies(const Config& config) {
  auto turnstile = turnstile_of(config);
  if (!turnstile) return std::unexpected(turnstile.error());
  auto words = WordList::load(config.forum_words_file);
  if (!words) return std::unexpected(words.error());
  return RoundSupplies::load(config).transform([&](RoundSupplies rounds) {
    return Supplies{std::move(*turnstile), std::move(*words), std::move(rounds)};
  });
}

void tidy(const Moment& at) {
  forget_round_visitors(at);
  expire_threads(at);
  forget_old_acts(at);
}

struct Listeners {
  std::unique_ptr<Listener> arena;
  // It has threads of its own, so it answers when the arena's are all taken. It may be null.
  std::unique_ptr<Listener> monitor;
};

Result<Listeners> bind_listeners(const ServerOptions& options) {
  constexpr std::int64_t kMonitorConnections = 8;
  auto arena = Listener::bind(options.host, options.port, options.config);
  if (!arena) return std::unexpected(arena.error());
  if (options.config.monitor_port == kUnlimited) return Listeners{std::move(*arena), nullptr};
  Config few = options.config;
  few.connections = kMonitorConnections;
  return Listener::bind(few.monitor_host, static_cast<int>(few.monitor_port), few)
      .transform([&](std::unique_ptr<Listener> monitor) {
        return Listeners{std::move(*arena), std::move(monitor)};
      });
}

// A signal ends it too.
void wait_at_most(std::int64_t seconds, const std::function<bool()>& is_done) {
  constexpr std::chrono::milliseconds kBetweenLooks{10};
  const Cancellation limit = Cancellation().until(Clock::now() + std::chrono::seconds(seconds));
  while (!is_done() && limit.wait_for({}, kBetweenLooks)) {
  }
}

class RunningServer final : public Server {
 public:
  RunningServer(Descriptor lock, Arena arena, Compiler compiler, Path site, Supplies supplies,
                std::unique_ptr<worker::Workers> workers, Listeners listeners)
      : lock_(std::move(lock)),
        arena_(std::move(arena)),
        workers_(metered(std::move(workers), metrics_)),
        registrar_(arena_, std::move(compiler)),
        site_(std::move(site),
              supplies.turnstile ? std::optional(arena_.config.turnstile_url) : std::nullopt),
        person_check_(arena_, std::move(supplies.turnstile)),
        turns_(arena_, *workers_),
        words_(std::move(supplies.words)),
        tables_(arena_, std::move(supplies.rounds), turns_, workers_->move_width()),
        readings_(arena_, *workers_, turns_, tables_),
        monitor_(arena_, metrics_, readings_),
        api_({arena_, registrar_, live_, site_, person_check_, turns_, words_, tables_}),
        director_(arena_, live_, std::move(workers_), std::bind_front(&Api::publish, &api_), tidy),
        listeners_(std::move(listeners)) {
    listeners_.arena->serve(api_, monitor_);
    if (listeners_.monitor) listeners_.monitor->serve_only(monitor_);
  }
  RunningServer(const RunningServer&) = delete;
  RunningServer& operator=(const RunningServer&) = delete;
  ~RunningServer() override { turns_.close(); }

  int port() const override { return listeners_.arena->port(); }
  std::optional<int> monitor_port() const override {
    return listeners_.monitor ? std::optional(listeners_.monitor->port()) : std::nullopt;
  }
  void settle() override { director_.settle(); }

  void drain() override {
    monitor_.note_stop();
    spdlog::info("The arena is stopping");
    wait_at_most(arena_.config.unready_seconds, [] { return false; });
    turns_.close();
    wait_at_most(arena_.config.stop_seconds, [this] { return listeners_.arena->drain(); });
    director_.stop();
  }

 private:
  Descriptor lock_;
  Arena arena_;
  Metrics metrics_;
  // Only until the director takes them.
  std::unique_ptr<worker::Workers> workers_;
  Registrar registrar_;
  LiveGames live_;
  Site site_;
  PersonCheck person_check_;
  EngineTurns turns_;
  WordList words_;
  Tables tables_;
  Readings readings_;
  Monitor monitor_;
  Api api_;
  Director director_;
  Listeners listeners_;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::start(ServerOptions options) try {
  log_to_standard_error();
  auto supplies = read_supplies(options.config);
  if (!supplies) return std::unexpected(supplies.error());
  auto listeners = bind_listeners(options);
  if (!listeners) return std::unexpected(listeners.error());
  auto lock = take_folder(options.data);
  auto arena = lock.and_then([&](const Descriptor&) {
    return Arena::open(absolute(options.data), std::move(options.config), std::move(options.now));
  });
  auto compiler = arena.and_then([](const Arena& opened) {
    // A registration that was killed leaves its module here.
    remove_quietly(opened.folder / "scratch");
    return Cache::open(opened.folder / "scratch").and_then(Compiler::open);
  });
  if (!compiler) return std::unexpected(compiler.error());
  install_bundled_references(*arena);
  arena->write(restart_visit_clocks);
  if (!options.workers) options.workers = local_workers(*arena);
  if (options.share) {
    auto shared = options.share(arena->blobs, std::move(options.workers));
    if (!shared) return std::unexpected(shared.error());
    options.workers = std::move(*shared);
  }
  return std::make_unique<RunningServer>(std::move(*lock), std::move(*arena), std::move(*compiler),
                                         std::move(options.site), std::move(*supplies),
                                         std::move(options.workers), std::move(*listeners));
} catch (const std::exception& error) {
  return std::unexpected(error_of(error));
}

}  // namespace drydock::server
