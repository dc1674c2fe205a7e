// An arena whose clock, and unless `real` is given whose workers, the tests drive.
//
//   arena_host DATA CONFIG TIME [real]
//
// Its pages are in DATA.site. Each line of input is a JSON command. When all that follows from it
// has been done, a line of output has the port, and the jobs that are waiting.

#include <algorithm>
#include <atomic>
#include <csignal>
#include <iostream>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <span>

#include "drydock/referee/play.h"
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

// Gives each of `answers` in turn, for either side, and then crashes.
class Reciter final : public Player {
 public:
  explicit Reciter(std::vector<std::string> answers) : answers_(std::move(answers)) {}

  Result<Turn> take_turn(std::string_view input, Milliseconds) override {
    Turn turn;
    turn.end = TurnEnd::Waiting;
    turn.instructions = turn.charged = 1000;
    if (!input.starts_with("position"))
      turn.output = "uciok\nusiok\nreadyok\n";
    else if (next_ < answers_.size())
      turn.output = "info string secret words\nbestmove " + answers_[next_++] + '\n';
    else
      turn.end = TurnEnd::Exit;
    return turn;
  }

 private:
  std::vector<std::string> answers_;
  std::size_t next_ = 0;
};

worker::JobResult recited(const worker::Job& job, const json& answers) {
  Reciter both(answers);
  return {job.id, job.wants == worker::Job::Wants::Game ? play_game(settings_of(job), both, both)
                                                        : play_move(settings_of(job), both, both)};
}

class Puppets final : public worker::Workers {
 public:
  explicit Puppets(std::size_t width) : width_(width) {}

  std::size_t width() const override { return width_; }
  std::size_t move_width() const override { return 1; }
  void submit(worker::Job job, std::function<void(worker::JobResult)> on_done,
              worker::Progress progress) override {
    const std::scoped_lock lock(mutex_);
    tasks_.emplace_back(std::move(job), std::move(on_done), std::move(progress));
  }
  void prepare(worker::EngineRef engine, referee::GameKind,
               std::function<void(Result<>)> on_done) override {
    const std::scoped_lock lock(mutex_);
    if (engine.sha256 == held_)
      builds_.push_back(std::move(on_done));
    else
      on_done({});
  }
  void keep_only(const std::set<std::string>&) override {}

  void obey(const json& command) {
    std::unique_lock lock(mutex_);
    if (command.contains("hold")) held_ = command["hold"];
    if (command.contains("failBuild") || command.contains("finishBuild")) {
      const auto builds = std::exchange(builds_, {});
      lock.unlock();
      for (const auto& on_done : builds)
        on_done(command.contains("failBuild") ? failure(command["failBuild"], "", "") : Result<>());
    } else if (command.contains("report")) {
      const Task& task = *find(command["report"]);
      const auto moves = recited(task.job, command["say"]).record.moves;
      for (const std::size_t ply : command["plies"]) task.progress(ply, moves.at(ply));
    } else if (command.contains("finish")) {
      const Task task = *find(command["finish"]);
      tasks_.erase(find(task.job.id));
      lock.unlock();
      for (int times = command.value("times", 1); times > 0; --times)
        task.on_done(command.contains("say") ? recited(task.job, command["say"])
                                             : result_of(task.job, command));
    }
  }

  json jobs(worker::Job::Wants wants) {
    const std::scoped_lock lock(mutex_);
    json list = json::array();
    for (const auto& [job, on_done, progress] : tasks_)
      if (job.wants == wants)
        list.push_back({{"id", job.id},
                        {"black", job.seats.first.name},
                        {"white", job.seats.second.name},
                        {"seed", job.seed},
                        {"opening", job.opening}});
    return list;
  }

 private:
  struct Task {
    worker::Job job;
    std::function<void(worker::JobResult)> on_done;
    worker::Progress progress;
  };

  std::vector<Task>::iterator find(const std::string& id) {
    return std::ranges::find(tasks_, id, [](const Task& task) { return task.job.id; });
  }

  std::size_t width_;
  std::mutex mutex_;
  std::vector<Task> tasks_;
  std::string held_;
  std::vector<std::function<void(Result<>)>> builds_;
};

void host(std::span<char*> arguments) {
  std::atomic<std::int64_t> time = std::stoll(arguments[3]);
  server::ServerOptions options{.data = arguments[1],
                                .config = server::read_config(arguments[2], {}).value()};
  options.now = [&] { return server::Time(server::Duration(time)); };
  options.site = options.data.native() + ".site";
  Puppets* puppets = nullptr;
  if (arguments.size() == 4) options.workers.reset(puppets = new Puppets(options.config.workers));
  const auto arena = server::Server::start(std::move(options)).value();
  for (std::string line; std::getline(std::cin, line);) {
    const json command = json::parse(line);
    arena->settle();
    time = command.value("time", time.load());
    if (puppets != nullptr) puppets->obey(command);
    arena->settle();
    const auto jobs = [&](worker::Job::Wants wants) {
      return puppets != nullptr ? puppets->jobs(wants) : json();
    };
    std::cout << json{{"port", arena->port()},
                      {"jobs", jobs(worker::Job::Wants::Game)},
                      {"turns", jobs(worker::Job::Wants::Move)}}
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
