// Debian builds the compiler's helpers with a stack protector, for which its WASI library has
// nothing.

#ifdef __wasm__

#include <cstdint>

extern "C" {
std::uintptr_t __stack_chk_guard = 0x0d0c'0a00;
void __stack_chk_fail() { __builtin_trap(); }
}

#endif
