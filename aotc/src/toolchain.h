// The programs that compile engines, and how they are called.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "drydock/system/file.h"

namespace drydock {

struct Command {
  Path program;
  std::vector<std::string> arguments;
};

// How hard the compiler tries, from the dearest to the cheapest.
enum class Effort : std::uint8_t {
  // All of LLVM's optimiser.
  Full,
  // Engines were optimised when they were built, so a few passes and a good register allocator get
  // most of the speed in a third of the time.
  Quick,
  // Linear in the code's size, whatever its shape.
  Minimal,
};

// What `compile` and `link` leave in the folder where they run.
inline constexpr const char* kCompilerOutput = "out";

// A compiler that says this has not done its job, although to LLVM it is only a warning.
inline constexpr std::string_view kFrameTooLarge = "stack frame size";

class Toolchain {
 public:
  static Result<Toolchain> find();

  // Differs whenever the same module could give another object.
  const std::string& identity() const { return identity_; }
  int cpu_level() const { return cpu_level_; }
  // All that its programs need to read.
  static std::vector<Path> own_files();

  static Command translate(std::vector<std::string> arguments);
  std::vector<Command> compile(const Path& source, Effort effort, std::size_t frame_bytes) const;
  // `objects` is a file that lists them.
  static Command link(const Path& objects);

 private:
  explicit Toolchain(int cpu_level) : cpu_level_(cpu_level) {}

  int cpu_level_;
  std::string identity_;
};

}  // namespace drydock
