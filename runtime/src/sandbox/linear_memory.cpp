#include "sandbox/linear_memory.h"

#include <sys/mman.h>

#include "drydock/contract/limits.h"
#include "drydock/system/file.h"

namespace drydock {

Result<> LinearMemory::reserve() {
  if (mmap(at(0), kReservedEnd - kDrydockMemoryBase, PROT_NONE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0) != at(0))
    return system_failure("reserve 8 GiB of addresses for the engine's memory");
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
