// drydock serve: an arena, until a signal stops it.

#include <sys/resource.h>

#include <csignal>
#include <format>
#include <thread>

#include "commands.h"
#include "drydock/server/server.h"
#include "queue.h"

namespace drydock::cli {
namespace {

constexpr std::size_t kMaxConfigBytes = kMiB;
constexpr std::chrono::seconds kTimeToStop{3};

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
  std::signal(SIGPIPE, SIG_IGN);
  server::ServerOptions options{arena.data, arena.host, arena.port, *config};
  if (arguments.queue.url) options.share = std::bind_front(share_arena, std::cref(arguments));
  const auto running = server::Server::start(std::move(options));
  if (!running) return std::unexpected(running.error());
  const std::string url =
      std::format("http://{}:{}", arena.host.contains(':') ? '[' + arena.host + ']' : arena.host,
                  (*running)->port());
  console.line(std::format("The arena is open at {0}\nAuthors start at {0}/agents.md", url));
  console.json({{"ok", true}, {"url", url}});
  while (Cancellation().wait_for({}, std::chrono::hours(1))) {
  }
  // A slow client could hold up the stop for ever, and nothing is lost by not waiting.
  std::thread([] {
    std::this_thread::sleep_for(kTimeToStop);
    std::_Exit(EXIT_SUCCESS);
  }).detach();
  return {};
}

}  // namespace drydock::cli
