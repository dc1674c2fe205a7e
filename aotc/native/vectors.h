// What operators.h does for scalars, in a module that has vectors.

#ifdef WASM_RT_SIMD_TYPE_DEFINED
typedef f32 f32x4 __attribute__((vector_size(16)));
typedef f64 f64x2 __attribute__((vector_size(16)));
typedef u32 u32x4 __attribute__((vector_size(16)));
typedef v128 any_v128 __attribute__((aligned(1)));
#define v128_load_at(address) AT(v128, address)
#define v128_store_at(address, value) AT(v128, address) = value

#define LOAD_EXTENDED(extend, address) \
  simde_wasm_##extend(simde_wasm_i64x2_make(AT(u64, address), 0))
#define i16x8_load8x8_at(address) LOAD_EXTENDED(i16x8_extend_low_i8x16, address)
#define u16x8_load8x8_at(address) LOAD_EXTENDED(u16x8_extend_low_u8x16, address)
#define i32x4_load16x4_at(address) LOAD_EXTENDED(i32x4_extend_low_i16x8, address)
#define u32x4_load16x4_at(address) LOAD_EXTENDED(u32x4_extend_low_u16x8, address)
#define i64x2_load32x2_at(address) LOAD_EXTENDED(i64x2_extend_low_i32x4, address)
#define u64x2_load32x2_at(address) LOAD_EXTENDED(u64x2_extend_low_u32x4, address)

#define LANES(type) type __attribute__((vector_size(16)))
#define LOAD_SPLAT(type, address) (v128)((LANES(type)){} + AT(type, address))
#define v128_load8_splat_at(address) LOAD_SPLAT(u8, address)
#define v128_load16_splat_at(address) LOAD_SPLAT(u16, address)
#define v128_load32_splat_at(address) LOAD_SPLAT(u32, address)
#define v128_load64_splat_at(address) LOAD_SPLAT(u64, address)
#define v128_load32_zero_at(address) \
  (v128)(LANES(u32)) { AT(u32, address) }
#define v128_load64_zero_at(address) \
  (v128)(LANES(u64)) { AT(u64, address) }

#define LOAD_LANE(type, lane, address, vector) \
  ({                                           \
    auto lanes = (LANES(type))(vector);        \
    lanes[lane] = AT(type, address);           \
    (v128) lanes;                              \
  })
#define STORE_LANE(type, lane, address, vector) AT(type, address) = ((LANES(type))(vector))[lane]
#define v128_load8_lane_at(...) LOAD_LANE(u8, __VA_ARGS__)
#define v128_load16_lane_at(...) LOAD_LANE(u16, __VA_ARGS__)
#define v128_load32_lane_at(...) LOAD_LANE(u32, __VA_ARGS__)
#define v128_load64_lane_at(...) LOAD_LANE(u64, __VA_ARGS__)
#define v128_store8_lane_at(...) STORE_LANE(u8, __VA_ARGS__)
#define v128_store16_lane_at(...) STORE_LANE(u16, __VA_ARGS__)
#define v128_store32_lane_at(...) STORE_LANE(u32, __VA_ARGS__)
#define v128_store64_lane_at(...) STORE_LANE(u64, __VA_ARGS__)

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
  const f32x4 numbers = (f32x4)lanes;
  const u32x4 too_large = (u32x4)(numbers >= 0x1p32f);
  const u32x4 in_range = (u32x4)(numbers > 0.f) & ~too_large;
  return (v128)(__builtin_convertvector((f32x4)((u32x4)numbers & in_range), u32x4) | too_large);
}
#define simde_wasm_u32x4_trunc_sat_f32x4 saturate_to_u32x4

// SIMDe's need a NaN to keep its bits through arithmetic, which LLVM does not promise. Taken both
// ways round, x86's result differs only for zeros, whose signs `join` settles, and for NaNs.
#define EXTREME(type, pick, join, unordered, first, second)           \
  ({                                                                  \
    const type a = (type)(first);                                     \
    const type b = (type)(second);                                    \
    ((v128)pick(a, b) join(v128) pick(b, a)) | (v128)unordered(a, b); \
  })
#define simde_wasm_f32x4_min(...) EXTREME(f32x4, _mm_min_ps, |, _mm_cmpunord_ps, __VA_ARGS__)
#define simde_wasm_f32x4_max(...) EXTREME(f32x4, _mm_max_ps, &, _mm_cmpunord_ps, __VA_ARGS__)
#define simde_wasm_f64x2_min(...) EXTREME(f64x2, _mm_min_pd, |, _mm_cmpunord_pd, __VA_ARGS__)
#define simde_wasm_f64x2_max(...) EXTREME(f64x2, _mm_max_pd, &, _mm_cmpunord_pd, __VA_ARGS__)

// SIMDe loops over the lanes for these.
#define simde_wasm_f32x4_nearest(lanes) (v128) __builtin_elementwise_roundeven((f32x4)(lanes))
#define simde_wasm_f32x4_trunc(lanes) (v128) __builtin_elementwise_trunc((f32x4)(lanes))
#define simde_wasm_f64x2_floor(lanes) (v128) __builtin_elementwise_floor((f64x2)(lanes))
#define simde_wasm_f64x2_nearest(lanes) (v128) __builtin_elementwise_roundeven((f64x2)(lanes))
#define simde_wasm_f64x2_sqrt(lanes) (v128) __builtin_elementwise_sqrt((f64x2)(lanes))
#define simde_wasm_f64x2_trunc(lanes) (v128) __builtin_elementwise_trunc((f64x2)(lanes))

// x86 gives the least value for the one product that should saturate.
INLINE v128 multiply_q15(v128 a, v128 b) {
  const __m128i product = _mm_mulhrs_epi16((__m128i)a, (__m128i)b);
  return (v128)(product ^ _mm_cmpeq_epi16(product, _mm_set1_epi16(INT16_MIN)));
}
#define simde_wasm_i16x8_q15mulr_sat multiply_q15
#endif
