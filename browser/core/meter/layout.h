// Where things are in a metered module.
#pragma once

#include <cstddef>

#include "drydock/instrumenter/module.h"

namespace drydock::browser {

// The module's imports, in order. They are the core's exports of the same names.
enum CoreFunction : std::size_t {
  kCallWasi,
  kGrowMemory,
  kFuelLeft,
  kEnter,
  kLeave,
  kMoveStack,
  kCoreFunctions
};

struct Layout {
  const Module& module;
  bool traces_calls;

  // After the imports come all the engine's functions, with a forwarder for each that it imported.
  static std::size_t function(std::size_t submitted) { return kCoreFunctions + submitted; }
  std::size_t start_function() const { return function(module.functions.size()); }

  // The submitted types keep their places, for blocks. Each has two more: that of a function with
  // the added parameters and result, and that of the block around its body.
  std::size_t function_type(std::size_t submitted) const { return module.types.size() + submitted; }
  std::size_t body_type(std::size_t submitted) const { return 2 * module.types.size() + submitted; }
  std::size_t own_type(std::size_t number) const { return 3 * module.types.size() + number; }

  std::size_t fault_global() const { return module.globals.size(); }
};

}  // namespace drydock::browser
