// Whether two engines look like builds of one program, judged without running them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "drydock/contract/data_file.h"
#include "drydock/instrumenter/module.h"

namespace drydock {

struct Fingerprint {
  struct Routine {
    // Of its instructions, less the addresses and indices that a linker assigns.
    std::uint64_t hash = 0;
    std::uint32_t size = 0;
    // Of each short sequence of its operators, which other compiler flags mostly leave alone.
    std::vector<std::uint32_t> phrases;
  };

  // In the order of their hashes.
  std::vector<Routine> routines;
  // A sample of the hashes of runs of bytes in the data section and the files, in order.
  std::vector<std::uint32_t> data;
};

Fingerprint fingerprint_of(const Module& module, std::span<const DataFile> files);

// From 0 to 1.
double likeness(const Fingerprint& one, const Fingerprint& other);
inline constexpr double kLookAlike = 0.5;

}  // namespace drydock
