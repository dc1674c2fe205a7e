#include "drydock/aotc/processor.h"

#include <cpuid.h>

#include <algorithm>
#include <format>

#include "drydock/system/environment.h"

namespace drydock {
namespace {

// Below it, rounding needs libm and SIMD is emulated. Browsers ask for it too.
constexpr int kLowestLevel = 2;

int machine_level() {
  if (__builtin_cpu_supports("x86-64-v4")) return 4;
  if (__builtin_cpu_supports("x86-64-v3")) return 3;
  return __builtin_cpu_supports("x86-64-v2") ? 2 : 1;
}

}  // namespace

Result<int> processor_level() {
  const auto wanted = number_from_environment("DRYDOCK_CPU_LEVEL", kLowestLevel, 4);
  if (!wanted) return std::unexpected(wanted.error());
  const int level = static_cast<int>(wanted->value_or(std::max(machine_level(), kLowestLevel)));
  if (level > machine_level())
    return failure("cpu_unsupported", std::format("This processor lacks x86-64-v{}", level),
                   *wanted ? "Unset DRYDOCK_CPU_LEVEL."
                           : "In a virtual machine, pass the host's processor type through.");
  return level;
}

std::string processor_model() {
  unsigned model = 0;
  unsigned vendor = 0;
  unsigned unused = 0;
  __get_cpuid(0, &unused, &vendor, &unused, &unused);
  __get_cpuid(1, &model, &unused, &unused, &unused);
  return std::format("{:x}-{:x}", vendor, model);
}

}  // namespace drydock
