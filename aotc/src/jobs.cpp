#include "jobs.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <format>
#include <list>

#include "drydock/contract/text.h"
#include "drydock/system/child.h"
#include "drydock/system/landlock.h"

namespace drydock {
namespace {

constexpr std::size_t kMaxOutputBytes = 256 * kMiB;
// clang recurses once for each nested block.
constexpr std::size_t kStackBytes = 128 * kMiB;
constexpr const char* kLog = "log";

struct Running {
  Job job;
  JobRunner::Sequel sequel;
  std::size_t next_command = 0;
  std::optional<Child> child = {};
};

Result<> start_next_command(Running& running) {
  const Job& job = running.job;
  if (running.next_command == 0) {
    std::error_code error;
    std::filesystem::remove_all(job.folder, error);
    if (mkdir(job.folder.c_str(), S_IRWXU) != 0)
      return system_failure("write " + shown(job.folder));
  }
  std::vector<Path> readable = Toolchain::own_files();
  readable.append_range(job.inputs);
  const auto ruleset = landlock_ruleset(readable, job.folder);
  if (!ruleset) return std::unexpected(ruleset.error());
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const Descriptor log(open((job.folder / kLog).c_str(),
                            O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (!log) return system_failure("write " + shown(job.folder));

  const auto& [program, arguments] = job.commands[running.next_command++];
  return Child::start({.program = program,
                       .arguments = arguments,
                       .environment = {"BINARYEN_CORES=1", "LLVM_DISABLE_SYMBOLIZATION=1"},
                       .folder = job.folder,
                       .streams = {nothing.get(), log.get(), log.get()},
                       .limits = {{RLIMIT_CPU, static_cast<rlim_t>(job.cpu_time.count())},
                                  {RLIMIT_DATA, job.memory},
                                  {RLIMIT_STACK, kStackBytes},
                                  {RLIMIT_FSIZE, kMaxOutputBytes}},
                       .ruleset = ruleset->get()})
      .transform([&](Child child) { running.child = std::move(child); });
}

// A full disk is an error of ours; any other failure is a fault of the job's.
Result<std::string> diagnose(const Running& running, Exit exit, const std::string& log) {
  struct statvfs disk{};
  if (log.contains("No space left") || log.contains("quota exceeded") ||
      (statvfs(running.job.folder.c_str(), &disk) == 0 && disk.f_bavail * disk.f_frsize < kMiB))
    return system_failure("compile in " + shown(running.job.folder.parent_path().parent_path()),
                          ENOSPC);

  const std::string name = running.job.commands[running.next_command - 1].program.filename();
  if (log.contains("bad_alloc") || log.contains("out of memory"))
    return std::format("{} needs over {} of memory", name, size_text(running.job.memory));
  if (exit.signal == SIGXFSZ) return std::format("{} passed the limit on file size", name);
  if (log.contains(kFrameTooLarge)) return "one of its functions needs too large a native frame";
  if (log.empty()) return std::format("{} {}", name, exit.text());
  const std::string said = log.substr(log.contains("error: ") ? log.find("error: ") : 0);
  return std::format("{} said {}", name, in_quotes(said.substr(0, said.find('\n')), 200));
}

// Returns whether the job is over.
Result<bool> advance(Running& running) {
  const Exit exit = running.child->stop();
  const std::string log = read_file(running.job.folder / kLog, 64 * kKiB).value_or("");
  const bool is_sound = exit.is_success() && !log.contains(kFrameTooLarge);
  if (is_sound && running.next_command < running.job.commands.size())
    return start_next_command(running).transform([] { return false; });
  const Result<> done = is_sound ? running.sequel(std::nullopt)
                                 : diagnose(running, exit, log).and_then(running.sequel);
  return done.transform([] { return true; });
}

bool has_memory_for(const Job& job, const std::list<Running>& active) {
  std::size_t memory = job.memory;
  for (const Running& running : active) memory += running.job.memory;
  return memory <= kBuildMemory || active.empty();
}

// Returns within a second.
Result<> wait_and_advance(std::list<Running>& active, const Cancellation& cancellation) {
  std::vector<pollfd> watched;
  watched.reserve(active.size());
  for (const Running& running : active) watched.push_back({running.child->descriptor(), POLLIN, 0});
  if (auto waited = cancellation.wait_for(watched, std::chrono::seconds(1)); !waited)
    return std::unexpected(waited.error());

  auto running = active.begin();
  for (const pollfd& child : watched) {
    const Result<bool> is_over = child.revents != 0 ? advance(*running) : false;
    if (!is_over) return std::unexpected(is_over.error());
    running = *is_over ? active.erase(running) : std::next(running);
  }
  return {};
}

}  // namespace

Result<> JobRunner::run() {
  Result<> done = run_until_error();
  waiting_.clear();
  return done;
}

Result<> JobRunner::run_until_error() {
  std::list<Running> active;
  while (!waiting_.empty() || !active.empty()) {
    while (!waiting_.empty() && active.size() < width_) {
      Job job = waiting_.front().first();
      if (!has_memory_for(job, active)) break;
      active.push_back({std::move(job), std::move(waiting_.front().second)});
      waiting_.pop_front();
      if (auto started = start_next_command(active.back()); !started) return started;
    }
    if (auto waited = wait_and_advance(active, cancellation_); !waited) return waited;
    if (time_used() > 1) return compile_failure(std::format("it takes over {}", kBuildTime));
  }
  return {};
}

Result<> JobRunner::run(Job job) {
  add([&] { return job; },
      [](const std::optional<std::string>& fault) -> Result<> {
        if (fault) return compile_failure(*fault);
        return {};
      });
  return run();
}

double JobRunner::time_used() const {
  return has_deadline_ ? std::chrono::duration<double>(Clock::now() - started_) / kBuildTime : 0;
}

Cancellation JobRunner::cancellation() const {
  return has_deadline_ ? cancellation_.until(started_ + kBuildTime) : cancellation_;
}

std::unexpected<Error> compile_failure(std::string_view fault) {
  return failure(kCompileFailed,
                 std::format("The module is legal, but cannot be compiled: {}", fault),
                 "Make it smaller, its largest functions first, or try on a less busy machine.");
}

Result<std::string> read_output(const Path& path) {
  std::error_code ignored;
  if (!is_regular_file(std::filesystem::symlink_status(path, ignored)))
    return compile_failure(shown(path.filename()) + " was not written");
  return read_file(path, kMaxOutputBytes);
}

}  // namespace drydock
