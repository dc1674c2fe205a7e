// A shogi evaluation: material, each piece's place relative to the kings, and the attack on them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "level.h"
#include "shogi_position.h"

namespace reference::shogi {

// In king's moves.
inline const auto kDistance = Squares::map([](int one) {
  return Squares::map([&](int other) {
    return static_cast<std::uint8_t>(
        starter::shogi::distance(Squares::to_starter(one), Squares::to_starter(other)));
  });
});

// For a piece of Sente's, with its material.
constexpr int placement_of(int kind, int square) {
  const int row = Squares::kRow[square];
  const int aside = std::max(Squares::kColumn[square] - 4, 4 - Squares::kColumn[square]);
  constexpr std::array kKingRow{0, 0, -40, -90, -110, -80, -30, 15, 20};
  constexpr std::array kKingColumn{0, 15, 45, 65, 50};
  constexpr std::array kPawnRow{0, 20, 25, 22, 14, 8, 0, -8, -15};
  constexpr std::array kKnightRow{0, 0, 10, 15, 5, 10, 12, 0, 0};
  constexpr std::array kSilverRow{-20, 0, 20, 25, 25, 22, 18, 10, -5};
  switch (kind) {
    case King: return kKingRow[row] + kKingColumn[aside];
    case Pawn: return kValues[kind] + kPawnRow[row] / (aside == 4 ? 3 : 1);
    case Lance: return kValues[kind] + 3 * (row - 8);
    case Knight: return kValues[kind] + kKnightRow[row] - (aside == 4 ? 25 : 0);
    case Silver: return kValues[kind] + kSilverRow[row] - (aside == 4 ? 30 : 0);
    case Gold: return kValues[kind] + (row == 7 ? 10 : 0) - (aside == 4 ? 30 : 0);
    case Rook: return kValues[kind] + (row < 3 ? 50 : 0);
    default: return kValues[kind];
  }
}

inline constexpr auto kPlacement = Squares::map([](int square) {
  std::array<int, kKindCount> scores{};
  for (int kind = Pawn; kind < kKindCount; ++kind) scores[kind] = placement_of(kind, square);
  return scores;
});

// By kind and distance: what a piece gains by being near a king.
using Nearness = std::array<std::array<int, 9>, kKindCount>;

constexpr Nearness nearness(std::array<int, kKindCount> eighths, std::array<int, 9> by_distance) {
  Nearness table{};
  for (int kind = Pawn; kind < kKindCount; ++kind) {
    for (int away = 1; away < 9; ++away) table[kind][away] = eighths[kind] * by_distance[away] / 8;
  }
  return table;
}

inline constexpr Nearness kGuarding =
    nearness({0, 2, 2, 2, 7, 2, 0, 8, 0, 6, 6, 6, 6, 8, 3}, {0, 75, 55, 15, 0, -10, -15, -20, -20});
inline constexpr Nearness kBesieging = nearness({0, 2, 2, 4, 7, 3, 4, 7, 0, 8, 8, 8, 8, 6, 7},
                                                {0, 110, 120, 60, 15, 0, -10, -20, -20});

inline int placement(const Position& position, int side) {
  const auto& to_own = kDistance[position.king_of(side)];
  const auto& to_enemy = kDistance[position.king_of(side ^ 1)];
  int score = 0;
  for_each_square(position.pieces(side), [&](int square) {
    const int kind = position.kind_on(square);
    score += kPlacement[side == 0 ? square : 80 - square][kind] + kGuarding[kind][to_own[square]] +
             kBesieging[kind][to_enemy[square]];
  });
  for (int kind = Pawn; kind <= Gold; ++kind) {
    score += position.in_hand(side, kind) * kValuesInHand[kind];
  }
  return score;
}

// The squares that a side attacks, leaving out its king.
struct Control {
  Set once = 0;
  Set twice = 0;
  int mobility = 0;
};

inline Control control_of(const Position& position, int side) {
  constexpr std::array<int, kKindCount> kMobility{0, 0, 3, 0, 0, 7, 7, 0, 0, 0, 0, 0, 0, 5, 5};
  const Set pawns = position.pieces(side, Pawn);
  Control control{.once = side == 0 ? pawns >> 9 : pawns << 9};
  for_each_square(position.pieces(side) ^ pawns ^ position.pieces(side, King), [&](int square) {
    const int kind = position.kind_on(square);
    const Set reach = Position::attacks(kind, side, square, position.occupied());
    control.twice |= control.once & reach;
    control.once |= reach;
    if (kMobility[kind])
      control.mobility += kMobility[kind] * count(reach & ~position.pieces(side));
  });
  return control;
}

// How much a side has in hand to mate with, up to 16.
inline int reserves(const Position& position, int side) {
  constexpr std::array kWeights{0, 0, 1, 2, 3, 3, 4, 4};
  int total = std::min(position.in_hand(side, Pawn), 1);
  for (int kind = Lance; kind <= Gold; ++kind)
    total += kWeights[kind] * position.in_hand(side, kind);
  return std::min(total, 16);
}

// What the attack of `side` on the other king is worth.
template <Insight kInsight>
int pressure(const Position& position, int side, const Control& attack, const Control& defence) {
  const Set ring = kSteps[0][King][position.king_of(side ^ 1)];
  const int touched = count(ring & attack.once);
  const int overrun =
      count(ring & ((attack.once & ~defence.once) | (attack.twice & ~defence.twice)));
  if constexpr (kInsight < Insight::Mating) return 25 * touched + 30 * overrun;

  const int in_hand = reserves(position, side);
  const int exits = count(ring & ~attack.once & ~position.pieces(side ^ 1));
  const int holes = count(ring & ~defence.once & ~position.pieces(side ^ 1));
  const int danger = 3 * touched + 5 * overrun + holes + (touched ? 2 * std::max(0, 2 - exits) : 0);
  return danger * (8 + in_hand + danger / 4) * 5 / 8;
}

// Centipawns for the side to move.
template <Insight kInsight>
int evaluate(const Position& position) {
  constexpr int kTempo = 20;
  const int us = position.side();
  const int them = us ^ 1;
  int score = kTempo + placement(position, us) - placement(position, them);
  if constexpr (kInsight >= Insight::Activity) {
    const Control ours = control_of(position, us);
    const Control theirs = control_of(position, them);
    score += ours.mobility + pressure<kInsight>(position, us, ours, theirs);
    score -= theirs.mobility + pressure<kInsight>(position, them, theirs, ours);
  }
  // With every piece on one side, the sum could pass for a mate.
  return std::clamp(score, -20'000, 20'000);
}

}  // namespace reference::shogi
