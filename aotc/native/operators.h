// Follows wasm2c's prelude, and replaces what is slow or wrong there. These are macros where they
// can be, since inlining a function for each of 100,000 loads is much of a compiler's time.

#define HIDDEN __attribute__((visibility("hidden")))
#define HOT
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

#define CALL_WASI(function, ...) host.call_wasi(function, (const u64[]){__VA_ARGS__})

// An access is volatile because it must fault even when nothing uses its value, and at the same
// point in every build.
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

#define i32_load_default32(memory, address) AT(u32, address)
#define i32_load8_s_default32(memory, address) AT(s8, address)
#define i32_load8_u_default32(memory, address) AT(u8, address)
#define i32_load16_s_default32(memory, address) AT(s16, address)
#define i32_load16_u_default32(memory, address) AT(u16, address)
#define i64_load_default32(memory, address) AT(u64, address)
#define i64_load8_s_default32(memory, address) AT(s8, address)
#define i64_load8_u_default32(memory, address) AT(u8, address)
#define i64_load16_s_default32(memory, address) AT(s16, address)
#define i64_load16_u_default32(memory, address) AT(u16, address)
#define i64_load32_s_default32(memory, address) AT(s32, address)
#define i64_load32_u_default32(memory, address) AT(u32, address)
#define f32_load_default32(memory, address) AT(f32, address)
#define f64_load_default32(memory, address) AT(f64, address)
#define i32_store_default32(memory, address, value) AT(u32, address) = value
#define i32_store8_default32(memory, address, value) AT(u8, address) = value
#define i32_store16_default32(memory, address, value) AT(u16, address) = value
#define i64_store_default32(memory, address, value) AT(u64, address) = value
#define i64_store8_default32(memory, address, value) AT(u8, address) = value
#define i64_store16_default32(memory, address, value) AT(u16, address) = value
#define i64_store32_default32(memory, address, value) AT(u32, address) = value
#define f32_store_default32(memory, address, value) AT(f32, address) = value
#define f64_store_default32(memory, address, value) AT(f64, address) = value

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

#ifdef WASM_RT_SIMD_TYPE_DEFINED
typedef v128 any_v128 __attribute__((aligned(1)));
#define v128_load_default32(memory, address) AT(v128, address)
#define v128_store_default32(memory, address, value) AT(v128, address) = value

INLINE v128 canonical_f32x4(v128 lanes) {
  HIDE(lanes);
  return simde_wasm_v128_bitselect(simde_wasm_i32x4_splat(0x7fc00000), lanes,
                                   simde_wasm_f32x4_ne(lanes, lanes));
}
INLINE v128 canonical_f64x2(v128 lanes) {
  HIDE(lanes);
  return simde_wasm_v128_bitselect(simde_wasm_i64x2_splat(0x7ff8000000000000), lanes,
                                   simde_wasm_f64x2_ne(lanes, lanes));
}
#define w2c_m_canonical_f32x4(instance, lanes) canonical_f32x4(lanes)
#define w2c_m_canonical_f64x2(instance, lanes) canonical_f64x2(lanes)

// SIMDe's is wrong from 2^31 up, without AVX-512.
INLINE v128 saturate_to_u32x4(v128 lanes) {
  typedef f32 f32x4 __attribute__((vector_size(16)));
  typedef u32 u32x4 __attribute__((vector_size(16)));
  const f32x4 numbers = (f32x4)lanes;
  const u32x4 too_large = (u32x4)(numbers >= 0x1p32f);
  const u32x4 in_range = (u32x4)(numbers > 0.f) & ~too_large;
  return (v128)(__builtin_convertvector((f32x4)((u32x4)numbers & in_range), u32x4) | too_large);
}
#undef simde_wasm_u32x4_trunc_sat_f32x4
#define simde_wasm_u32x4_trunc_sat_f32x4 saturate_to_u32x4
#endif
