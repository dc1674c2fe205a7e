#include "sandbox/linear_memory.h"

#include <sys/mman.h>

#include "drydock/contract/limits.h"
#include "drydock/system/file.h"

namespace drydock {

Result<> LinearMemory::reserve() {
  // A 32-bit sum can wrap to below the base. Lower than this, Linux maps nothing unasked.
  constexpr std::uint64_t kLowest = 64 * kKiB;
  char* start = at(0) - (kDrydockMemoryBase - kLowest);
  if (mmap(start, kReservedEnd - kLowest, PROT_NONE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0) != start)
    return system_failure("reserve 8 GiB of addresses for the engine's memory");
  // Hash tables are read at random. Where this fails, an engine is only a little slower.
  madvise(at(0), kMaxPages * kPageBytes, MADV_HUGEPAGE);
  return {};
}

Result<> LinearMemory::resize(std::uint32_t pages) {
  if (pages > kMaxPages) return system_failure("grow the engine's memory", EINVAL);
  if (mprotect(at(0), pages * kPageBytes, PROT_READ | PROT_WRITE) != 0)
    return system_failure("grow the engine's memory");
  size_ = pages * kPageBytes;
  return {};
}

}  // namespace drydock
