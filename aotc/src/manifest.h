// How drydock-translate and the build that runs it understand each other.
#pragma once

#include <cstddef>
#include <format>
#include <string>

#include "drydock/runtime/abi.h"

namespace drydock {

// Its first argument. The others are the module and a file of counters, which only the hot task
// needs to hold any. It writes into the folder where it runs.
inline constexpr const char* kInstrumentTask = "instrument";
inline constexpr const char* kQuickTask = "quick";
inline constexpr const char* kTrainingTask = "training";
inline constexpr const char* kTracedTask = "traced";
// The hot functions alone, to be linked ahead of the quick parts.
inline constexpr const char* kHotTask = "hot";
// This one alone takes no module, but the hot part's assembly and the file to write it to again.
inline constexpr const char* kWrapTask = "wrap";

// The instrumented module, or else the manifest: an array of Parts.
inline constexpr const char* kTranslatorOutput = "out";
inline constexpr const char* kHeaderFile = "engine.h";
inline constexpr const char* kSegmentsFile = "segments.bin";

// A source file that is compiled by itself. Only part 0 embeds the segments.
struct Part {
  // In WebAssembly instructions.
  std::size_t size = 0;
  std::size_t largest_function = 0;
  // The largest native frame that any of its functions may have.
  std::size_t frame_bytes = kDrydockMaxHotFrameBytes;
};

inline std::string part_file(std::size_t number) { return std::format("part{}.c", number); }

}  // namespace drydock
