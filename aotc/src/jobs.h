// Runs the toolchain on untrusted input: in children that are limited in time, memory and file
// size, and that see only the toolchain and their own folders.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "drydock/contract/limits.h"
#include "drydock/system/cancellation.h"
#include "toolchain.h"

namespace drydock {

// For all the jobs of one build together.
inline constexpr std::size_t kBuildMemory = 1900 * kMiB;
inline constexpr std::chrono::seconds kBuildTime{110};

struct Job {
  // Made empty for it. It runs there, and can write nowhere else.
  Path folder;
  // Run one after another.
  std::vector<Command> commands;
  std::vector<Path> inputs = {};
  // For each command.
  std::chrono::seconds cpu_time = kBuildTime;
  std::size_t memory = kBuildMemory;
};

class JobRunner {
 public:
  // Gives the job to run at that moment.
  using Plan = std::function<Job()>;
  // Gets what went wrong, if anything, and may add further jobs. An error stops them all.
  using Sequel = std::function<Result<>(const std::optional<std::string>& fault)>;

  // Runs `width` jobs at once. Each job's own limits hold with or without a deadline.
  JobRunner(Cancellation cancellation, unsigned width, bool has_deadline = true)
      : cancellation_(std::move(cancellation)), width_(width), has_deadline_(has_deadline) {}

  void add(Plan plan, Sequel sequel) { waiting_.emplace_back(std::move(plan), std::move(sequel)); }
  // Until none is left. After an error, none is.
  Result<> run();
  // One job, whose failure is the build's.
  Result<> run(Job job);

  // The share of kBuildTime that has gone since the runner was made.
  double time_used() const;
  // For work between jobs, which must also end in time.
  Cancellation cancellation() const;

 private:
  Result<> run_until_error();

  Cancellation cancellation_;
  unsigned width_;
  bool has_deadline_;
  Clock::time_point started_ = Clock::now();
  std::deque<std::pair<Plan, Sequel>> waiting_;
};

// The refusal of a legal module that cannot be compiled within the limits.
inline constexpr const char* kCompileFailed = "compile_failed";
std::unexpected<Error> compile_failure(std::string_view fault);

// Reads a job's output, which could be as hostile as its input.
Result<std::string> read_output(const Path& path);

}  // namespace drydock
