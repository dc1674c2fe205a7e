// An instrumented module as C.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace drydock {

struct CFunction {
  // Its prototype, and the macro by which wasm2c's code reaches it.
  std::string declaration;
  std::string definition;
  // Indices into Translation::functions.
  std::vector<std::size_t> callees;
  // In WebAssembly instructions.
  std::size_t size = 0;
};

struct Translation {
  // What every source file starts with.
  std::string header;
  // Callees come before their callers, as far as recursion allows.
  std::vector<CFunction> functions;
  // The one source file that is not made of functions, and the data that it embeds.
  std::string support;
  std::string segments;
};

// `code_bytes` is the submitted module's code part.
Translation translate(std::string_view instrumented, std::size_t code_bytes);

}  // namespace drydock
