// drydock worker, and the side of serve and match that hands games to it.

#include <cstdlib>
#include <format>

#include "drydock/aotc/sha256.h"
#include "drydock/queue/dispatch.h"
#include "drydock/queue/work.h"
#include "drydock/server/server.h"
#include "engines.h"
#include "queue.h"

namespace drydock::cli {
namespace {

constexpr const char* kDisputesFolder = "disputes";

queue::Access access_of(const QueueArguments& given) {
  return {*given.url,        given.login, given.authority,
          given.certificate, given.key,   given.lease.value_or(queue::kUsualLease)};
}

queue::DispatchOptions dispatch_of(const QueueArguments& given, const std::optional<Path>& folder) {
  return {access_of(given), given.audit_percent,
          folder.transform([](const Path& own) { return own / kDisputesFolder; })};
}

}  // namespace

Result<> load_queue(const Arguments& arguments) {
  server::log_to_standard_error();
  return queue::Address::parse(*arguments.queue.url).transform([](const auto&) {});
}

Result<> work(const Arguments& arguments, const Console& console) {
  const QueueArguments& given = arguments.queue;
  const auto on_ready = [&](const std::string& name) {
    console.line(std::format("The worker {} takes games from {}", name, *given.url));
    console.json({{"ok", true}, {"name", name}});
  };
  return open_compiler().and_then([&](const Compiler& compiler) {
    return queue::run_worker(
        {access_of(given), given.name, given.jobs},
        queue::compile_and_play(compiler, given.is_quick ? Tier::Quick : Tier::Best), on_ready);
  });
}

Result<std::unique_ptr<worker::JobQueue>> share_match(const Arguments& arguments,
                                                      const std::vector<Engine>& engines,
                                                      std::unique_ptr<worker::JobQueue> local) {
  std::map<std::string, std::string> files;
  for (const Engine& engine : engines) {
    files[engine.sha256] = engine.wasm;
    for (const DataFile& file : engine.files) files[sha256(file.bytes)] = file.bytes;
  }
  return queue::dispatch_jobs(
      dispatch_of(arguments.queue, arguments.match.out),
      [files = std::move(files)](const std::string& hash) { return files.at(hash); },
      std::move(local));
}

Result<std::unique_ptr<worker::Workers>> share_arena(const Arguments& arguments,
                                                     const worker::Blobs& blobs,
                                                     std::unique_ptr<worker::Workers> local) {
  queue::DispatchOptions options = dispatch_of(arguments.queue, arguments.arena.data);
  // It would void every game from then on. Ending loses nothing, and a supervisor tries again.
  options.on_refused = [] { std::_Exit(EXIT_FAILURE); };
  return queue::dispatch_workers(std::move(options), blobs, std::move(local));
}

}  // namespace drydock::cli
