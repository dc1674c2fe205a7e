// Follows wasm2c's prelude, and replaces what is slow or wrong there. These are macros where they
// can be, since inlining a function for each of 100,000 loads is much of a compiler's time.

#define HIDDEN __attribute__((visibility("hidden")))
#define INLINE static inline __attribute__((always_inline))

// There is one instance, so no function takes it as a parameter.
extern HIDDEN w2c_m instance[1];
extern HIDDEN struct DrydockHost host;

HIDDEN __attribute__((noreturn, cold)) void stop(enum DrydockStop reason);
#define w2c_m_stop_late(instance) stop(kDrydockLate)
#define w2c_m_stop_too_deep(instance) stop(kDrydockTooDeep)

struct Slot {
  const void* function;
  const char* type;
};

#define SET_BITS(global, bytes) __builtin_memcpy(&global, bytes, sizeof global)

extern HIDDEN u64 counters[];
#define w2c_m_count(instance, counter) ++counters[counter]
#define w2c_m_expect(instance, condition, millionths) \
  __builtin_expect_with_probability((condition) != 0, 1, (millionths) / 1e6)

#define w2c_m_trace_enter(instance, function, fuel) host.trace_enter(function, fuel)
#define w2c_m_trace_leave(instance, fuel) (u64) host.trace_leave(fuel)
#define w2c_m_trace_heavy(instance, price) host.trace_heavy(price)
#define w2c_m_trace_stack(instance, pointer) (u32) host.trace_stack(pointer)

#define CALL_WASI(function, ...) host.call_wasi(function, (const u64[]){__VA_ARGS__})

// An access is volatile because it must fault even when nothing uses its value. Hot code takes a
// plain one to be safe, so none of wasm2c's own accessors may be used.
typedef s8 any_s8;
typedef u8 any_u8;
typedef s16 any_s16 __attribute__((aligned(1)));
typedef u16 any_u16 __attribute__((aligned(1)));
typedef s32 any_s32 __attribute__((aligned(1)));
typedef u32 any_u32 __attribute__((aligned(1)));
typedef u64 any_u64 __attribute__((aligned(1)));
typedef f32 any_f32 __attribute__((aligned(1)));
typedef f64 any_f64 __attribute__((aligned(1)));
#define AT(type, address) (*(volatile any_##type*)MEM_ADDR(, address, ))

#define i32_load_at(address) AT(u32, address)
#define i32_load8_s_at(address) AT(s8, address)
#define i32_load8_u_at(address) AT(u8, address)
#define i32_load16_s_at(address) AT(s16, address)
#define i32_load16_u_at(address) AT(u16, address)
#define i64_load_at(address) AT(u64, address)
#define i64_load8_s_at(address) AT(s8, address)
#define i64_load8_u_at(address) AT(u8, address)
#define i64_load16_s_at(address) AT(s16, address)
#define i64_load16_u_at(address) AT(u16, address)
#define i64_load32_s_at(address) AT(s32, address)
#define i64_load32_u_at(address) AT(u32, address)
#define f32_load_at(address) AT(f32, address)
#define f64_load_at(address) AT(f64, address)
#define i32_store_at(address, value) AT(u32, address) = value
#define i32_store8_at(address, value) AT(u8, address) = value
#define i32_store16_at(address, value) AT(u16, address) = value
#define i64_store_at(address, value) AT(u64, address) = value
#define i64_store8_at(address, value) AT(u8, address) = value
#define i64_store16_at(address, value) AT(u16, address) = value
#define i64_store32_at(address, value) AT(u32, address) = value
#define f32_store_at(address, value) AT(f32, address) = value
#define f64_store_at(address, value) AT(f64, address) = value

// wasm2c quiets NaNs by hand here; ours are made canonical afterwards, or never seen.
#define wasm_quiet(x) (x)
#define wasm_quietf(x) (x)
#define wasm_ceil __builtin_ceil
#define wasm_ceilf __builtin_ceilf
#define wasm_fabs __builtin_fabs
#define wasm_fabsf __builtin_fabsf
#define wasm_floor __builtin_floor
#define wasm_floorf __builtin_floorf
#define wasm_nearbyint __builtin_roundeven
#define wasm_nearbyintf __builtin_roundevenf
#define wasm_sqrt __builtin_sqrt
#define wasm_sqrtf __builtin_sqrtf
#define wasm_trunc __builtin_trunc
#define wasm_truncf __builtin_truncf

// LLVM takes any NaN for any other, and would drop a fix whose input it can see. The second barrier
// keeps the fix a branch, which adds nothing to a chain of arithmetic.
#define HIDE(value) __asm__("" : "+x"(value))
#define CANONICAL(value, nan)                \
  ({                                         \
    auto variable = value;                   \
    HIDE(variable);                          \
    if (UNLIKELY(variable != variable)) {    \
      variable = nan;                        \
      __asm__ volatile("" : "+x"(variable)); \
    }                                        \
    variable;                                \
  })
#define w2c_m_canonical_f32(instance, value) CANONICAL(value, __builtin_nanf(""))
#define w2c_m_canonical_f64(instance, value) CANONICAL(value, __builtin_nan(""))
