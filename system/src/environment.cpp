#include "drydock/system/environment.h"

#include <sched.h>

#include <cstdlib>
#include <format>

#include "drydock/contract/text.h"

namespace drydock {

std::optional<std::string> from_environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): threads set none.
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

Result<std::optional<std::uint64_t>> number_from_environment(const char* name, std::uint64_t least,
                                                             std::uint64_t most) {
  const auto text = from_environment(name);
  if (!text) return std::nullopt;
  if (const auto number = parse_count(*text, most); number >= least) return number;
  return failure("bad_setting", std::format("{} is {}", name, in_quotes(*text)),
                 std::format("Set it to a whole number from {} to {}, or unset it.", least, most));
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace drydock
