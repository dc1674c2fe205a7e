// An instrumented module as C.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/instrumenter/instrument.h"

namespace drydock {

struct CFunction {
  std::string name;
  std::string result_type;
  // "u32 a0, u64 a1", and "a0, a1".
  std::string parameters;
  std::string arguments;
  // For one that has no definition, being an import, a helper or a dispatcher: what stands for it.
  std::string substitute;
  // wasm2c's, which names it and its callees through macros.
  std::string definition;
  // Indices into Translation::functions.
  std::vector<std::size_t> callees;
  // In WebAssembly instructions.
  std::size_t size = 0;
  FunctionFacts facts;
  // Whether a table or the host calls it.
  bool is_root = false;

  // With `prefix` before its name.
  std::string prototype(std::string_view prefix) const;
  // Leads wasm2c's definition and calls to that name, and drops their first argument, the instance.
  std::string macro(std::string_view prefix) const;
  // All that another source file needs to call it.
  std::string declaration() const;
};

struct Translation {
  // What every source file starts with.
  std::string header;
  // Callees come before their callers, as far as recursion allows.
  std::vector<CFunction> functions;
  // The one source file that is not made of functions, and the data that it embeds.
  std::string support;
  std::string segments;
  // The function that the host calls.
  std::size_t entry = 0;
  std::size_t initial_memory_bytes = 0;
};

// `code_bytes` is the submitted module's code part.
Translation translate(const Instrumented& instrumented, std::size_t code_bytes);

}  // namespace drydock
