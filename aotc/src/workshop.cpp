#include "workshop.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "drydock/aotc/sha256.h"
#include "drydock/system/bytes.h"
#include "drydock/system/environment.h"

namespace drydock {
namespace {

// Some of LLVM's passes take time that grows with the square of a function's size.
constexpr std::size_t kLargestToOptimise = 100'000;
// With this much of the time gone, finishing matters more than speed.
constexpr double kTimeToHurry = 0.55;

// Several times what ordinary code takes. A quick part gets the least, since it can be tried again.
Job with_limits(Job job, const Part& part, Effort effort) {
  const std::size_t memory = 160 * kMiB + part.size * 4 * kKiB;
  job.memory = std::min(kBuildMemory, effort == Effort::Quick ? memory : 2 * memory);
  if (effort == Effort::Quick) job.cpu_time = std::chrono::seconds(4 + part.size / 4000);
  // There is one hot part, and inlining can make far more of it than its size tells.
  if (effort == Effort::Full) {
    job.memory = kBuildMemory * 2 / 3;
    job.cpu_time = kBuildTime / 2;
  }
  return job;
}

}  // namespace

Workshop::Workshop(const Toolchain& toolchain, const Cache& cache, const WorkFolder& folder,
                   const Engine& engine, const BuildOptions& options)
    : toolchain_(toolchain),
      cache_(cache),
      folder_(folder),
      engine_(engine),
      options_(options),
      jobs_(options.cancellation,
            options.is_awaited ? usable_cores() : std::max(1U, usable_cores() - 1),
            options.is_awaited) {}

Result<std::string> Workshop::translate(const std::string& task, std::string_view profile) {
  const Path module = folder_.path() / "engine.wasm";
  const Path counters = folder_.path() / "counters";
  const Path sources = folder_.path() / task;
  return write_file(module, engine_.wasm)
      .and_then([&] { return write_file(counters, profile); })
      .and_then([&] {
        return jobs_.run(
            {sources, {Toolchain::translate({task, module, counters})}, {module, counters}});
      })
      .and_then([&] { return read_output(sources / kTranslatorOutput); });
}

Result<std::vector<Unit>> Workshop::prepare(const std::string& task, Effort effort,
                                            std::string_view profile) {
  const auto manifest = translate(task, profile);
  if (!manifest) return std::unexpected(manifest.error());
  const std::vector<Part> parts = array_of<Part>(*manifest);
  const Path sources = folder_.path() / task;
  const auto header = read_output(sources / kHeaderFile).transform(sha256);
  const auto segments = read_output(sources / kSegmentsFile).transform(sha256);
  if (!header || !segments) return std::unexpected((header ? segments : header).error());

  std::vector<Unit> units;
  for (const auto& [number, part] : std::views::enumerate(parts)) {
    Unit unit{
        part, sources / part_file(number), folder_.path() / std::format("{}{}.o", task, number), "",
        effort == Effort::Quick && part.largest_function > kLargestToOptimise ? Effort::Minimal
                                                                              : effort};
    const auto text = read_output(unit.source).transform(sha256);
    if (!text) return std::unexpected(text.error());
    unit.key = sha256(std::format("{} {} {} {} {} {}", toolchain_.identity(), part.frame_bytes,
                                  std::to_underlying(unit.effort), *header, *text,
                                  number == 0 ? *segments : ""));
    units.push_back(std::move(unit));
  }
  return units;
}

Result<std::string> Workshop::build(std::span<const Unit> units, std::string_view stage) {
  return compile({units.begin(), units.end()}, stage).and_then([&] { return link(units); });
}

Result<> Workshop::compile(std::vector<Unit> units, std::string_view stage) {
  // The longest first, so that the cores finish together.
  const auto work_of = [](const Unit& unit) {
    return static_cast<double>(unit.part.size + 1) * (unit.effort == Effort::Full ? 3 : 1);
  };
  std::ranges::sort(units, std::greater(), work_of);
  double total = 0;
  double done = 0;
  for (const Unit& unit : units) {
    if (exists(unit.object)) continue;
    if (const auto cached = cache_.find(unit.key)) {
      if (auto written = write_file(unit.object, *cached); !written) return written;
      continue;
    }
    total += work_of(unit);
    queue(unit, [&, work = work_of(unit)] { options_.progress(stage, (done += work) / total); });
  }
  if (total != 0) options_.progress(stage, 0);
  return jobs_.run();
}

// A quick part that defeats the compiler goes back into the queue with less effort. A hot part does
// not: the quick parts already hold its functions.
void Workshop::queue(Unit unit, const std::function<void()>& on_done) {
  const Path folder = Path(unit.object).replace_extension();
  const auto used = std::make_shared<Effort>();
  const auto plan = [=, this] {
    const bool must_hurry = unit.effort == Effort::Quick && jobs_.time_used() > kTimeToHurry;
    *used = must_hurry ? Effort::Minimal : unit.effort;
    return with_limits({folder,
                        toolchain_.compile(unit.source, *used, unit.part.frame_bytes),
                        {unit.source.parent_path()}},
                       unit.part, *used);
  };
  jobs_.add(plan, [=, this](const std::optional<std::string>& fault) mutable -> Result<> {
    if (fault && *used != Effort::Quick) return compile_failure(*fault);
    if (fault) {
      unit.effort = Effort::Minimal;
      queue(unit, on_done);
      return {};
    }
    const auto object = read_output(folder / kCompilerOutput);
    if (!object) return std::unexpected(object.error());
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
    on_done();
    return write_file(unit.object, *object).and_then([&] {
      // What was done in a hurry can be done better next time.
      return *used == unit.effort ? keep(unit.key, *object) : Result<>();
    });
  });
}

Result<std::string> Workshop::link(std::span<const Unit> units) {
  std::string names;
  for (const Unit& unit : units) names += "../" + unit.object.filename().string() + '\n';
  const Path list = folder_.path() / "objects";
  const Path folder = folder_.path() / "link";
  return write_file(list, names)
      .and_then([&] { return jobs_.run({folder, {Toolchain::link(list)}, {folder_.path()}}); })
      .and_then([&] { return read_output(folder / kCompilerOutput); });
}

}  // namespace drydock
