// The engine's memory, at its fixed address. Past its size lie only pages that fault.
#pragma once

#include <cstdint>

#include "drydock/contract/error.h"
#include "drydock/runtime/abi.h"

namespace drydock {

class LinearMemory {
 public:
  // The end of all that compiled code can address: a 32-bit address, a 32-bit offset, and a width.
  static constexpr std::uint64_t kReservedEnd =
      kDrydockMemoryBase + (std::uint64_t{2} << 32) + 4096;

  static char* at(std::uint64_t address) {
    return reinterpret_cast<char*>(kDrydockMemoryBase + address);  // NOLINT(*-int-to-ptr)
  }

  static Result<> reserve();
  Result<> resize(std::uint32_t pages);
  std::uint64_t size() const { return size_; }

 private:
  std::uint64_t size_ = 0;
};

}  // namespace drydock
