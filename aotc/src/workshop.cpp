#include "workshop.h"

#include <sched.h>

#include <algorithm>
#include <cstring>
#include <format>
#include <ranges>

#include "drydock/aotc/sha256.h"

namespace drydock {
namespace {

// Some of LLVM's passes take time that grows with the square of a function's size.
constexpr std::size_t kLargestToOptimise = 100'000;
// With this much of the time gone, finishing matters more than speed.
constexpr double kTimeToHurry = 0.55;

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// Several times what ordinary code takes.
Job with_limits(Job job, const Part& part, Effort effort) {
  if (effort == Effort::Minimal) return job;
  const std::size_t rate = effort == Effort::Full ? 1500 : 4000;
  job.cpu_time = std::chrono::seconds(4 + part.size / rate);
  job.memory = std::min(kBuildMemory, 160 * kMiB + part.size * 4 * kKiB);
  return job;
}

}  // namespace

Workshop::Workshop(const Toolchain& toolchain, const Cache& cache, const WorkFolder& folder,
                   const BuildOptions& options)
    : toolchain_(toolchain),
      cache_(cache),
      folder_(folder),
      options_(options),
      jobs_(options.cancellation, options.width != 0 ? options.width : usable_cores()) {}

Result<std::string> Workshop::translate(const char* task, std::string_view wasm) {
  const Path module = folder_.path() / "engine.wasm";
  return write_file(module, wasm)
      .and_then([&] { return jobs_.run({sources(), {Toolchain::translate({task, module})}, {module}}); })
      .and_then([&] { return read_output(sources() / kTranslatorOutput); });
}

Result<std::string> Workshop::build(const char* task, std::string_view wasm,
                                    std::string_view stage) {
  options_.progress(stage, 0);
  const auto manifest = translate(task, wasm);
  if (!manifest) return manifest;
  std::vector<Part> parts(manifest->size() / sizeof(Part));
  manifest->copy(reinterpret_cast<char*>(parts.data()), parts.size() * sizeof(Part));
  return compile(parts, stage).and_then([&] { return link(parts.size()); });
}

Result<> Workshop::compile(const std::vector<Part>& parts, std::string_view stage) {
  const auto header = read_output(sources() / kHeaderFile);
  const auto segments = read_output(sources() / kSegmentsFile);
  if (!header || !segments) return std::unexpected((header ? segments : header).error());
  const std::string common = toolchain_.identity() + sha256(*header);

  std::vector<Unit> units;
  for (const auto& [number, part] : std::views::enumerate(parts)) {
    const auto source = read_output(sources() / part_file(number));
    if (!source) return std::unexpected(source.error());
    const Effort effort = part.largest_function > kLargestToOptimise ? Effort::Minimal : Effort::Quick;
    const std::string key = sha256(std::format("{} {} {} {}", common, std::to_underlying(effort),
                                               sha256(*source), number == 0 ? sha256(*segments) : ""));
    if (const auto object = cache_.find(key)) {
      if (auto written = write_file(object_of(number), *object); !written) return written;
    } else {
      units.push_back({part, static_cast<std::size_t>(number), key, effort});
    }
  }

  // The largest first, so that the cores finish together.
  std::ranges::sort(units, std::greater(), [](const Unit& unit) { return unit.part.size; });
  double total = 0;
  double done = 0;
  for (const Unit& unit : units) {
    const auto work = static_cast<double>(unit.part.size + 1);
    total += work;
    queue(unit, [&, work] { options_.progress(stage, (done += work) / total); });
  }
  return jobs_.run();
}

void Workshop::queue(Unit unit, std::function<void()> on_done) {
  const Path folder = folder_.path() / std::format("job{}", unit.number);
  const auto used = std::make_shared<Effort>();
  const auto plan = [=, this] {
    *used = jobs_.time_used() > kTimeToHurry ? Effort::Minimal : unit.effort;
    return with_limits({folder, toolchain_.compile(sources() / part_file(unit.number), *used), {sources()}},
                       unit.part, *used);
  };
  jobs_.add(plan, [=, this](const std::optional<std::string>& fault) mutable -> Result<> {
    if (fault && *used == Effort::Minimal) return compile_failure(*fault);
    if (fault) {
      unit.effort = *used == Effort::Full ? Effort::Quick : Effort::Minimal;
      queue(unit, on_done);
      return {};
    }
    const auto object = read_output(folder / kCompilerOutput);
    if (!object) return std::unexpected(object.error());
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
    on_done();
    return write_file(object_of(unit.number), *object).and_then([&] {
      return cache_.store(unit.key, *object, folder_);
    });
  });
}

Result<std::string> Workshop::link(std::size_t parts) {
  std::string list;
  for (std::size_t i = 0; i < parts; ++i) list += "../" + object_of(i).filename().string() + '\n';
  const Path objects = folder_.path() / "objects";
  const Path folder = folder_.path() / "link";
  return write_file(objects, list)
      .and_then([&] { return jobs_.run({folder, {Toolchain::link(objects)}, {folder_.path()}}); })
      .and_then([&] { return read_output(folder / kCompilerOutput); });
}

Path Workshop::object_of(std::size_t part) const {
  return folder_.path() / std::format("part{}.o", part);
}

}  // namespace drydock
