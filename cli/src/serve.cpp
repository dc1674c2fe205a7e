// drydock serve: an arena, until a signal stops it.

#include <malloc.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include <array>
#include <csignal>
#include <format>
#include <ranges>
#include <thread>

#include "commands.h"
#include "drydock/server/server.h"
#include "drydock/system/environment.h"
#include "queue.h"

namespace drydock::cli {
namespace {

constexpr std::size_t kMaxConfigBytes = kMiB;
constexpr std::chrono::seconds kTimeToClose{5};

Result<server::Config> config_of(const ArenaArguments& arguments) {
  server::Config base = arguments.preset == "private" ? server::private_preset() : server::Config();
  if (!arguments.config) return base;
  return read_file(*arguments.config, kMaxConfigBytes)
      .and_then([&](const std::string& text) -> Result<server::Config> {
        if (text.size() > kMaxConfigBytes)
          return failure("bad_config", "The config is over 1 MiB", "Check the path.");
        return server::read_config(text, base);
      });
}

// The usual soft limit of 1,024 is too few for the connections and the games together.
void allow_many_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// The allocator would have eight pools a core, and hundreds of threads leave each a little more
// fragmented as time goes on.
void share_memory_pools() {
  mallopt(M_ARENA_MAX, static_cast<int>(usable_cores()));  // NOLINT(*-mt-unsafe): no threads yet.
}

// The usual handlers interrupt all work at once, so a registration under way would be lost. This
// keeps the first signal from them.
class StopRequest {
 public:
  StopRequest() {
    bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction action{};
    action.sa_handler = [](int) { eventfd_write(bell, 1); };
    action.sa_flags = SA_RESTART;
    for (const auto& [number, usual] : std::views::zip(kSignals, usual_)) {
      sigaction(number, nullptr, &usual);
      if (usual.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
    }
  }

  // A signal that came while the arena was opening ends the wait too.
  void wait() {
    std::array watched{pollfd{bell, POLLIN, 0}};
    while (Cancellation().wait_for(watched, std::chrono::hours(1)) == false) {
    }
    for (const auto& [number, usual] : std::views::zip(kSignals, usual_))
      sigaction(number, &usual, nullptr);
  }

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};
  static inline int bell = -1;

  std::array<struct sigaction, kSignals.size()> usual_{};
};

// Another service could hold up the stop. Nothing is lost by not waiting, and children die with us.
void exit_within(std::chrono::seconds time) {
  std::thread([time] {
    std::this_thread::sleep_for(time);
    std::_Exit(EXIT_SUCCESS);
  }).detach();
}

std::string url_of(const std::string& host, int port) {
  return std::format("http://{}:{}", host.contains(':') ? '[' + host + ']' : host, port);
}

void announce(const server::Server& running, const std::string& host, const server::Config& config,
              const Console& console) {
  const std::string url = url_of(host, running.port());
  nlohmann::ordered_json json{{"ok", true}, {"url", url}};
  console.line(std::format("The arena is open at {0}\nAuthors start at {0}/agents.md", url));
  if (const auto port = running.monitor_port()) {
    json["monitorUrl"] = url_of(config.monitor_host, *port);
    console.line(std::format("Metrics are at {}/metrics", url_of(config.monitor_host, *port)));
  }
  console.json(json);
}

}  // namespace

Result<> serve(const Arguments& arguments, const Console& console) {
  const ArenaArguments& arena = arguments.arena;
  const auto config = config_of(arena);
  if (!config) return std::unexpected(config.error());
  if (arena.prints_config) {
    console.line(to_json(*config).dump(2));
    console.json(to_json(*config));
    return {};
  }
  if (arena.data.empty())
    return failure("usage", "--data is required", "See `drydock serve --help`.");

  allow_many_descriptors();
  share_memory_pools();
  std::signal(SIGPIPE, SIG_IGN);
  server::ServerOptions options{arena.data, arena.host, arena.port, *config};
  if (arguments.queue.url) options.share = std::bind_front(share_arena, std::cref(arguments));
  const auto running = server::Server::start(std::move(options));
  if (!running) return std::unexpected(running.error());
  StopRequest stop;
  announce(**running, arena.host, *config, console);
  stop.wait();
  exit_within(std::chrono::seconds(config->unready_seconds + config->stop_seconds) + kTimeToClose);
  (*running)->drain();
  // Only now are games, compilers and any request that is still at work interrupted.
  std::raise(SIGTERM);
  return {};
}

}  // namespace drydock::cli
