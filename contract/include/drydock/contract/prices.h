// What things cost, in instructions. Prices decide games: changing one changes the rules.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace drydock {

struct InstructionPrice {
  std::string_view name;
  std::uint32_t price;
};

// Every instruction that is not here costs 1.
inline constexpr auto kInstructionPrices = std::to_array<InstructionPrice>({
    {"else", 0},
    {"end", 0},
    {"memory.copy", 8},
    {"memory.fill", 8},
    {"memory.init", 8},
    {"i32.div_s", 40},
    {"i32.div_u", 40},
    {"i32.rem_s", 40},
    {"i32.rem_u", 40},
    {"i64.div_s", 50},
    {"i64.div_u", 50},
    {"i64.rem_s", 50},
    {"i64.rem_u", 50},
    {"f32.div", 35},
    {"f32.sqrt", 45},
    {"f64.div", 45},
    {"f64.sqrt", 65},
    {"f32x4.convert_i32x4_u", 45},
    {"f32x4.div", 35},
    {"f32x4.max", 55},
    {"f32x4.min", 40},
    {"f32x4.sqrt", 50},
    {"f64x2.div", 45},
    {"f64x2.max", 55},
    {"f64x2.min", 40},
    {"f64x2.sqrt", 70},
    {"i32x4.trunc_sat_f32x4_s", 30},
    {"i32x4.trunc_sat_f32x4_u", 50},
    {"i32x4.trunc_sat_f64x2_s_zero", 30},
    {"i32x4.trunc_sat_f64x2_u_zero", 40},
    {"i64x2.mul", 35},
});

// From this price up, a profile counts an instruction as heavy.
inline constexpr std::uint32_t kLeastHeavyPrice = 30;

// Fees that depend on an operand.
inline constexpr std::uint32_t kBulkBytesPerInstruction = 8;
inline constexpr std::uint32_t kGrownPagePrice = 8192;

// WASI. Each byte written, or read from a data file, costs 1 more.
inline constexpr std::uint64_t kWasiCallPrice = 512;
inline constexpr std::uint64_t kIovPrice = 64;
inline constexpr std::uint64_t kPathPrice = 1024;
inline constexpr std::uint64_t kPathBytePrice = 64;
inline constexpr std::uint64_t kSubscriptionPrice = 512;
inline constexpr std::uint64_t kRandomBytePrice = 64;

}  // namespace drydock
