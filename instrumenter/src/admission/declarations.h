#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "drydock/instrumenter/module.h"

namespace drydock {

// What the sections before the code declare, which only validation needs.
struct Declarations {
  bool has_memory = false;
  std::size_t element_segments = 0;
  std::optional<std::uint32_t> data_segments;
  // The functions that ref.func may name.
  std::vector<bool> referable;
};

}  // namespace drydock
