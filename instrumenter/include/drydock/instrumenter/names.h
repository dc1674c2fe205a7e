// What a module's author calls its functions.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/instrumenter/module.h"

namespace drydock {

class FunctionNames {
 public:
  // A damaged name section gives the names before the damage.
  explicit FunctionNames(const Module& module);

  // Demangled, but any bytes at all. "func12" for a function without one.
  std::string of(std::uint64_t function) const;
  // Whether the module has kept any.
  bool are_kept() const { return are_kept_; }

 private:
  std::vector<std::string_view> names_;
  bool are_kept_ = false;
};

// A C++ name without its result, template arguments and parameters. Any other stays as it is.
std::string short_name(std::string_view name);

}  // namespace drydock
