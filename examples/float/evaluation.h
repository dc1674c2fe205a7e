// An evaluation with no thresholds: influence fades with distance, and sigmoids blend one regime
// into the next. Its constants are guesses, not tuned.
//
// It uses only +, -, *, / and square roots, which IEEE 754 rounds the same everywhere, so a native
// build with -ffp-contract=off gives the same scores. `std::exp` would not.
#pragma once

#include <array>
#include <cmath>
#include <cstdlib>

#include "../chess.h"

namespace starter::smooth {

// e^-x is taken as (1 - x / 64)^64, which is close enough for |x| up to about 10.
template <typename Real>
Real sigmoid(Real x) {
  Real power = 1 - x / 64;
  for (int squaring = 0; squaring < 6; ++squaring) power *= power;
  return 1 / (1 + power);
}

struct Point {
  float file;
  float rank;
};

inline Point point_of(int square) {
  return {static_cast<float>(chess::file_of(square)),
          static_cast<float>(chess::rank_of(square, chess::kWhite))};
}

inline float distance(Point one, Point other) {
  const float across = one.file - other.file;
  const float along = one.rank - other.rank;
  return std::sqrt(across * across + along * along);
}

constexpr Point kCentre{3.5F, 3.5F};

// In pawns.
struct Weights {
  float centre;
  float attack;
  float defence;
};

constexpr auto kWeights = std::to_array<Weights>({
    {0.0F, 0.0F, 0.0F},  // None
    {0.5F, 0.3F, 0.9F},  // Pawn
    {1.1F, 1.6F, 0.6F},  // Knight
    {0.7F, 1.2F, 0.5F},  // Bishop
    {0.2F, 1.8F, 0.4F},  // Rook
    {0.1F, 3.5F, 0.3F},  // Queen
    {0.0F, 0.0F, 0.0F},  // King
});

// One side's pieces, summed.
struct Army {
  Point king;
  float pawns = 0;
  float officers = 0;
  float activity = 0;
  float attack = 0;
  float defence = 0;
  float promotion = 0;

  void add(int kind, Point at, int rank, Point enemy_king) {
    const Weights& weights = kWeights[kind];
    const float to_enemy = distance(at, enemy_king);
    const float to_own = distance(at, king);
    (kind == chess::Pawn ? pawns : officers) += static_cast<float>(chess::kValues[kind]) * 0.01F;
    activity += weights.centre * sigmoid(2.5F - distance(at, kCentre));
    attack += weights.attack / (1 + to_enemy);
    defence += weights.defence / (1 + to_own * to_own);
    // A pawn is the likelier to queen the further it is, and the nearer its king is than the other.
    if (kind == chess::Pawn) {
      promotion += 2 * sigmoid(1.2F * static_cast<float>(rank - 5) + 0.2F * (to_enemy - to_own));
    }
  }

  // `middlegame` goes from 1 with full armies to 0 with none.
  double worth(const Army& enemy, double middlegame) const {
    const double exposure = distance(king, kCentre);
    const double danger = 2 * sigmoid<double>(1.5 * (enemy.attack - defence) - 3);
    const double early = activity + 0.5 * promotion + 0.2 * exposure - danger;
    const double late = 0.5 * activity + promotion - 0.2 * exposure + 0.2 * attack;
    return pawns + officers + middlegame * early + (1 - middlegame) * late;
  }
};

// For the side to move.
inline int centipawns(const chess::Position& board) {
  Army ours{point_of(board.king_of(board.side()))};
  Army theirs{point_of(board.king_of(-board.side()))};
  for (int square = 0; square < 128; square = chess::next_square(square)) {
    const int piece = board.piece_on(square);
    if (piece == chess::None) continue;
    const bool is_ours = piece * board.side() > 0;
    const int rank = chess::rank_of(square, piece > 0 ? chess::kWhite : chess::kBlack);
    (is_ours ? ours : theirs)
        .add(std::abs(piece), point_of(square), rank, (is_ours ? theirs : ours).king);
  }
  const double officers = ours.officers + theirs.officers;
  const double middlegame = sigmoid((officers - 30) / 7);
  const double lead = ours.worth(theirs, middlegame) - theirs.worth(ours, middlegame);
  // A lead counts for more as the board empties, so the stronger side trades.
  return static_cast<int>(100 * lead * (0.9 + 1 / std::sqrt(officers + 16)));
}

}  // namespace starter::smooth
