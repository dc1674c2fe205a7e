#pragma once

#include <span>

#include "drydock/system/file.h"

namespace drydock {

// Below 1 where the kernel has no Landlock.
long landlock_version();

// A ruleset for `Launch` that lets a child read and run what is under `readable`, and keep plain
// files in `writable`. It allows no other file, no TCP, and no signal to another process, as far as
// this kernel's Landlock knows those. Where the kernel has none, the descriptor is empty.
Result<Descriptor> landlock_ruleset(std::span<const Path> readable, const Path& writable);

}  // namespace drydock
