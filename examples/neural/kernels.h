// The network's three inner loops: in WebAssembly's SIMD, and as plain loops that a native compiler
// vectorises at its machine's full width. Both give the same integers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace starter::neural {

constexpr std::size_t kWidth = 256;
constexpr std::int16_t kMaxActivation = 255;

struct alignas(64) Layer : std::array<std::int16_t, kWidth> {};

#ifdef __wasm_simd128__

constexpr std::size_t kLanes = 8;

inline v128_t load(const Layer& layer, std::size_t at) { return wasm_v128_load(&layer[at]); }

inline void add_and_subtract(Layer& out, const Layer& in, const Layer& plus, const Layer& minus) {
#pragma clang loop unroll_count(4)
  for (std::size_t at = 0; at < kWidth; at += kLanes) {
    const v128_t change = wasm_i16x8_sub(load(plus, at), load(minus, at));
    wasm_v128_store(&out[at], wasm_i16x8_add(load(in, at), change));
  }
}

inline Layer clipped_relu(const Layer& in) {
  Layer out;
#pragma clang loop unroll_count(4)
  for (std::size_t at = 0; at < kWidth; at += kLanes) {
    const v128_t positive = wasm_i16x8_max(load(in, at), wasm_i16x8_splat(0));
    wasm_v128_store(&out[at], wasm_i16x8_min(positive, wasm_i16x8_splat(kMaxActivation)));
  }
  return out;
}

inline int dot(const Layer& one, const Layer& other) {
  v128_t sums = wasm_i32x4_splat(0);
#pragma clang loop unroll_count(4)
  for (std::size_t at = 0; at < kWidth; at += kLanes) {
    sums = wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(load(one, at), load(other, at)));
  }
  sums = wasm_i32x4_add(sums, wasm_i32x4_shuffle(sums, sums, 2, 3, 0, 1));
  return wasm_i32x4_extract_lane(sums, 0) + wasm_i32x4_extract_lane(sums, 1);
}

#else

inline void add_and_subtract(Layer& out, const Layer& in, const Layer& plus, const Layer& minus) {
  // `out` may be `in`, which an overlap test would send down a scalar path.
#pragma clang loop vectorize(assume_safety)
  for (std::size_t at = 0; at < kWidth; ++at) {
    out[at] = static_cast<std::int16_t>(in[at] + plus[at] - minus[at]);
  }
}

inline Layer clipped_relu(const Layer& in) {
  Layer out;
  for (std::size_t at = 0; at < kWidth; ++at) {
    out[at] = std::min(std::max<std::int16_t>(in[at], 0), kMaxActivation);
  }
  return out;
}

inline int dot(const Layer& one, const Layer& other) {
  int sum = 0;
  for (std::size_t at = 0; at < kWidth; ++at) sum += one[at] * other[at];
  return sum;
}

#endif

}  // namespace starter::neural
