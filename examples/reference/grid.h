// Sets of squares as bits, on a board of 8 or 9 squares a side.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

namespace reference {

using Narrow = std::uint64_t;
using Wide = __uint128_t;

constexpr Narrow low_half(Wide set) { return static_cast<Narrow>(set); }
constexpr Narrow high_half(Wide set) { return static_cast<Narrow>(set >> 64); }

constexpr int count(Narrow set) { return std::popcount(set); }
constexpr int count(Wide set) { return count(low_half(set)) + count(high_half(set)); }

// The set must not be empty.
constexpr int first(Narrow set) { return std::countr_zero(set); }
constexpr int first(Wide set) {
  return low_half(set) ? first(low_half(set)) : 64 + first(high_half(set));
}

// The highest bit alone; an empty set gives the lowest.
constexpr Narrow top_bit(Narrow set) { return Narrow{1} << (63 - std::countl_zero(set | 1)); }
constexpr Wide top_bit(Wide set) {
  return high_half(set) ? Wide{top_bit(high_half(set))} << 64 : top_bit(low_half(set));
}

void for_each_square(Narrow set, auto&& visit) {
  for (; set; set &= set - 1) visit(first(set));
}

void for_each_square(Wide set, auto&& visit) {
  Narrow half = low_half(set);
  for (int base = 0; base < 128; base += 64, half = high_half(set)) {
    for (; half; half &= half - 1) visit(base + first(half));
  }
}

enum Axis : std::uint8_t { Across, Along, Rising, Falling };

// A square is `kSize * row + column`. Steps are written as on the starters' boards, which are 16
// squares wide.
template <int kSize>
struct Grid {
  using Set = std::conditional_t<kSize == 8, Narrow, Wide>;
  static constexpr int kSquares = kSize * kSize;
  template <typename T>
  using Map = std::array<T, kSquares>;

  static constexpr int from_starter(int square) { return kSize * (square >> 4) + (square & 15); }
  static constexpr int to_starter(int square) { return 16 * (square / kSize) + square % kSize; }

  static constexpr auto map(auto value_on) {
    Map<decltype(value_on(0))> values{};
    for (int square = 0; square < kSquares; ++square) values[square] = value_on(square);
    return values;
  }

  // The squares that up to `limit` equal steps reach on an empty board.
  static constexpr Set ray(int from, int step, int limit = kSize) {
    Set set = 0;
    for (int to = to_starter(from) + step; limit > 0; to += step, --limit) {
      if (to < 0 || to >= 16 * kSize || (to & 15) >= kSize) break;
      set |= Set{1} << from_starter(to);
    }
    return set;
  }

  // Division is the dearest thing that an engine can do, so even these are tables.
  static constexpr auto kRow = map([](int square) { return square / kSize; });
  static constexpr auto kColumn = map([](int square) { return square % kSize; });
  static constexpr auto kBit = map([](int square) { return Set{1} << square; });

  struct Line {
    Set below;
    Set above;
  };

  static constexpr auto kLines = map([](int square) {
    const auto line = [&](int step) { return Line{ray(square, -step), ray(square, step)}; };
    return std::array{line(1), line(16), line(15), line(17)};
  });

  static constexpr Set column(int square) {
    return kLines[square][Along].below | kBit[square] | kLines[square][Along].above;
  }

  static constexpr Set rows(int from, int to) {
    Set set = 0;
    for (int square = kSize * from; square < kSize * (to + 1); ++square) set |= kBit[square];
    return set;
  }

  // Subtracting the nearest piece below borrows from the nearest one above, which flips just the
  // bits from one to the other.
  static Set slide(int square, int axis, Set occupied) {
    const auto& [below, above] = kLines[square][axis];
    const Set ahead = above & occupied;
    return (below | above) & (ahead ^ (ahead - top_bit(below & occupied)));
  }

  static Set straight(int square, Set occupied) {
    return slide(square, Across, occupied) | slide(square, Along, occupied);
  }

  static Set diagonal(int square, Set occupied) {
    return slide(square, Rising, occupied) | slide(square, Falling, occupied);
  }

  static Set between(int low, int high) {
    if (low > high) return between(high, low);
    Set set = 0;
    for (const Axis axis : {Across, Along, Rising, Falling}) {
      set |= kLines[low][axis].above & kLines[high][axis].below;
    }
    return set;
  }
};

}  // namespace reference
