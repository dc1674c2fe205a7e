// libFuzzer's way in. DRYDOCK_FUZZ names the target.

#include <algorithm>
#include <array>
#include <cstdint>

#include "drydock/system/environment.h"
#include "targets.h"

namespace drydock::fuzz {
namespace {

struct Target {
  std::string_view name;
  bool (*take)(std::string_view);
};

constexpr auto kTargets = std::to_array<Target>({
    {"admission", admission},
    {"books", books},
    {"channel", channel},
    {"engine_output", engine_output},
    {"meter", meter},
    {"wasi", wasi},
});

class Run {
 public:
  Run() { promise(target_ != kTargets.end(), "DRYDOCK_FUZZ must name a target"); }
  // So that a run which never gets past the first check is noticed.
  ~Run() { std::println(stderr, "accepted: {}", accepted_); }  // NOLINT(bugprone-exception-escape)

  void take(std::string_view bytes) { accepted_ += target_->take(bytes) ? 1 : 0; }

 private:
  const Target* target_ =
      std::ranges::find(kTargets, from_environment("DRYDOCK_FUZZ").value_or(""), &Target::name);
  std::uint64_t accepted_ = 0;
};

}  // namespace
}  // namespace drydock::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static drydock::fuzz::Run run;
  run.take({bytes, size});
  return 0;
}
