// An arena whose clock, and unless `real` is given whose workers, the tests drive.
//
//   arena_host DATA CONFIG TIME [real]
//
// Each line of input is a JSON command. When all that follows from it has been done, a line of
// output has the port, and the jobs that are waiting.

#include <algorithm>
#include <atomic>
#include <csignal>
#include <iostream>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <span>

#include "drydock/server/server.h"

namespace drydock {
namespace {

using nlohmann::json;

using referee::Side;

// `result` has a reason, and may have a winner, plies, each side's cost of a move, and an error.
worker::JobResult result_of(const worker::Job& job, const json& result) {
  const auto side_in = [&](const char* field) -> std::optional<Side> {
    if (!result.contains(field)) return {};
    return result[field] == "black" ? Side::First : Side::Second;
  };
  worker::JobResult made{
      job.id, {{job.game, job.seed, job.seats.first.movetime, {}}, {}, {}, "secret words", {}}};
  referee::Record& record = made.record;
  record.outcome = {side_in("winner"),
                    referee::parse_reason(result["reason"].get<std::string>()).value()};
  if (result.contains("error"))
    record.failure = {side_in("side").value_or(Side::First), {result["error"], "", ""}};
  for (int ply = 0; ply < result.value("plies", 40); ++ply) {
    const Side side = referee::kSides[ply % 2];
    const auto charged = result.value(std::string(name_of(side)) + "Cost", std::uint64_t{1000});
    record.moves.push_back({side, "e2e4", "e4", {charged * 3 / 4, charged, 2 * kMiB}, {}});
    made.transcripts[side].push_back({"go", "info string " + job.seats[side].name + "\xff\n"});
  }
  return made;
}

class Puppets final : public worker::Workers {
 public:
  explicit Puppets(std::size_t width) : width_(width) {}

  std::size_t width() const override { return width_; }
  void submit(worker::Job job, std::function<void(worker::JobResult)> on_done) override {
    const std::scoped_lock lock(mutex_);
    jobs_.emplace_back(std::move(job), std::move(on_done));
  }
  void prepare(worker::EngineRef engine, referee::GameKind,
               std::function<void(Result<>)> on_done) override {
    const std::scoped_lock lock(mutex_);
    if (engine.sha256 == held_)
      build_ = std::move(on_done);
    else
      on_done({});
  }
  void keep_only(const std::set<std::string>&) override {}

  void obey(const json& command) {
    const std::scoped_lock lock(mutex_);
    if (command.contains("hold")) held_ = command["hold"];
    if (command.contains("failBuild"))
      std::exchange(build_, {})(failure(command["failBuild"], "", ""));
    if (command.contains("finishBuild")) std::exchange(build_, {})({});
    if (!command.contains("finish")) return;
    const auto job = std::ranges::find(jobs_, command["finish"].get<std::string>(),
                                       [](const auto& one) { return one.first.id; });
    for (int times = command.value("times", 1); times > 0; --times)
      job->second(result_of(job->first, command));
    jobs_.erase(job);
  }

  json jobs() {
    const std::scoped_lock lock(mutex_);
    json list = json::array();
    for (const auto& [job, on_done] : jobs_)
      list.push_back({{"id", job.id},
                      {"black", job.seats.first.name},
                      {"white", job.seats.second.name},
                      {"seed", job.seed}});
    return list;
  }

 private:
  std::size_t width_;
  std::mutex mutex_;
  std::vector<std::pair<worker::Job, std::function<void(worker::JobResult)>>> jobs_;
  std::string held_;
  std::function<void(Result<>)> build_;
};

void host(std::span<char*> arguments) {
  std::atomic<std::int64_t> time = std::stoll(arguments[3]);
  server::ServerOptions options{.data = arguments[1],
                                .config = server::read_config(arguments[2], {}).value()};
  options.now = [&] { return server::Time(server::Duration(time)); };
  Puppets* puppets = nullptr;
  if (arguments.size() == 4) options.workers.reset(puppets = new Puppets(options.config.workers));
  const auto arena = server::Server::start(std::move(options)).value();
  for (std::string line; std::getline(std::cin, line);) {
    const json command = json::parse(line);
    arena->settle();
    time = command.value("time", time.load());
    if (puppets != nullptr) puppets->obey(command);
    arena->settle();
    std::cout << json{{"port", arena->port()},
                      {"jobs", puppets != nullptr ? puppets->jobs() : json()}}
              << '\n'
              << std::flush;
  }
}

}  // namespace
}  // namespace drydock

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  std::signal(SIGPIPE, SIG_IGN);
  drydock::host({arguments, arguments + count});
}
