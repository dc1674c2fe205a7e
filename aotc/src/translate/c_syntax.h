// How WebAssembly functions are spelled in our C.
#pragma once

#include <wabt/ir.h>

#include <string>
#include <string_view>

namespace drydock {

// "ij"
std::string c_letters(const wabt::TypeVector& types);

// "u32", "struct wasm_multi_ij" or "void", as wasm2c has them.
std::string c_type(const wabt::TypeVector& types);

// "a0, a1, a2"
std::string argument_names(std::size_t count);

// "u32 a0, u64 a1"
std::string c_parameters(const wabt::TypeVector& types);

// A string literal of exactly these bytes.
std::string c_bytes(std::string_view bytes);

}  // namespace drydock
