// Admission throws its refusals, and WASI's C++ library is built without exceptions. This is the
// part of the C++ ABI that one type of exception needs, on WebAssembly's own throw and catch.

#ifdef __wasm__

#include <cstdlib>
#include <typeinfo>

#include "admission/refusal.h"

namespace {

drydock::Refusal* in_flight = nullptr;

}  // namespace

extern "C" {

// Compiled code learns from `selector` which of its handlers matches: the first, as each has one.
struct {
  std::uintptr_t landing_pad;
  std::uintptr_t tables;
  std::uintptr_t selector;
} __wasm_lpad_context;

int _Unwind_CallPersonality(void*) {
  __wasm_lpad_context.selector = 1;
  return 0;
}

void* __cxa_allocate_exception(std::size_t size) noexcept { return std::malloc(size); }

void __cxa_free_exception(void* exception) noexcept { std::free(exception); }

// The standard library's own exceptions end the program, as they do in the rest of it.
void __cxa_throw(void* exception, std::type_info* type, void* (*)(void*)) {
  if (*type != typeid(drydock::Refusal)) std::abort();
  in_flight = static_cast<drydock::Refusal*>(exception);
  __builtin_wasm_throw(0, exception);
}

void __cxa_rethrow() { std::abort(); }

void* __cxa_begin_catch(void* exception) noexcept { return exception; }

void __cxa_end_catch() {
  in_flight->~Refusal();
  std::free(in_flight);
}
}

// The tag of C++ exceptions.
asm(".tagtype __cpp_exception i32\n"
    ".weak __cpp_exception\n"
    "__cpp_exception:\n");

#endif
