// A chess evaluation that shades from the middlegame to the endgame as pieces come off.
#pragma once

#include <algorithm>
#include <array>

#include "chess_position.h"
#include "level.h"

namespace reference::chess {

struct Score {
  int middle = 0;
  int end = 0;

  constexpr void add(Score term, int times = 1) {
    middle += term.middle * times;
    end += term.end * times;
  }
};

// For a white piece, with its material.
constexpr Score placement_of(int kind, int square) {
  const int rank = Squares::kRow[square];
  const int inward = std::min(Squares::kColumn[square], 7 - Squares::kColumn[square]);
  const int centre = starter::chess::centrality(Squares::to_starter(square));
  constexpr std::array kPawnFile{0, 1, 5, 11};
  constexpr std::array kPawnRun{0, 0, 0, 5, 15, 40, 80, 0};
  constexpr std::array kKingFile{25, 40, 10, -10};
  switch (kind) {
    case Pawn:
      return {80 + kPawnFile[inward] * std::min(rank - 1, 2) + kPawnRun[rank] / 2,
              105 + kPawnRun[rank]};
    case Knight: return {295 + 9 * centre + 4 * std::min(rank, 5), 290 + 8 * centre};
    case Bishop: return {325 + 4 * centre + (rank > 0 ? 12 : 0), 315 + 4 * centre};
    case Rook: return {460 + 5 * inward + (rank == 6 ? 20 : 0), 550 + (rank == 6 ? 15 : 0)};
    case Queen: return {980 + centre, 980 + 6 * centre};
    default: return {kKingFile[inward] - 28 * std::min(rank, 4), 11 * centre};
  }
}

inline constexpr auto kPlacement = Squares::map([](int square) {
  std::array<Score, King + 1> scores{};
  for (int kind = Pawn; kind <= King; ++kind) scores[kind] = placement_of(kind, square);
  return scores;
});

inline int distance(int one, int other) {
  return starter::chess::distance(Squares::to_starter(one), Squares::to_starter(other));
}

inline Set ahead_of(int square, int side) {
  const auto& line = Squares::kLines[square][Along];
  return side == 0 ? line.above : line.below;
}

inline Score passed_pawn(const Position& position, int side, int square) {
  constexpr std::array kWeight{0, 1, 1, 3, 6, 10, 15, 0};
  const int weight = kWeight[Squares::kRow[square ^ 56 * side]];
  const int stop = first(forward(Squares::kBit[square], side));
  const int escort =
      2 * distance(position.king_of(side ^ 1), stop) - distance(position.king_of(side), stop);
  const int free = position.kind_on(stop) ? 0 : 3;
  return {weight * (3 + free / 2), weight * (8 + 2 * free + escort) / 2};
}

inline Score pawn_structure(const Position& position, int side) {
  const Set ours = position.pieces(side, Pawn);
  const Set theirs = position.pieces(side ^ 1, Pawn);
  Score score;
  score.add({7, 6}, count(ours & (pawn_attacks(ours, side) | sideways(ours))));
  for_each_square(ours, [&](int square) {
    const Set ahead = ahead_of(square, side);
    if (!(sideways(Squares::column(square)) & ours)) score.add({-8, -10});
    if (ahead & ours) {
      score.add({-10, -20});
    } else if (!((ahead | sideways(ahead)) & theirs)) {
      score.add(passed_pawn(position, side, square));
    }
  });
  const int king = position.king_of(side);
  const Set front = forward(Squares::kBit[king] | sideways(Squares::kBit[king]), side);
  score.add({16, 0}, count(front & ours));
  score.add({8, 0}, count(forward(front, side) & ours));
  if (!(ahead_of(king, side) & ours)) score.add({-25, 0});
  return score;
}

inline Score activity(const Position& position, int side) {
  constexpr std::array<Score, King> kMobility{{{}, {}, {5, 4}, {5, 5}, {3, 4}, {1, 3}}};
  constexpr std::array kUsualMoves{0, 0, 4, 5, 6, 11};
  constexpr std::array kMenace{0, 0, 3, 2, 3, 4};
  const int enemy = side ^ 1;
  const Set pawns = position.pieces(side, Pawn);
  const Set enemy_pawns = position.pieces(enemy, Pawn);
  const Set free = ~(pawns | position.pieces(side, King) | pawn_attacks(enemy_pawns, enemy));
  const Set around_king = kSteps<King>[position.king_of(enemy)];
  const Set zone = around_king | forward(around_king, enemy);
  const Set majors = position.pieces(enemy, Rook) | position.pieces(enemy, Queen);
  Score score;
  int menace = 0;
  for (int kind = Knight; kind <= Queen; ++kind) {
    for_each_square(position.pieces(side, kind), [&](int square) {
      const Set reach = Position::attacks(kind, side, square, position.occupied());
      score.add(kMobility[kind], count(reach & free) - kUsualMoves[kind]);
      if (reach & zone) menace += kMenace[kind] + count(reach & around_king);
      if (kind <= Bishop && reach & majors) score.add({30, 20});
      if (kind == Rook && !(Squares::column(square) & pawns)) {
        score.add({14, 5}, Squares::column(square) & enemy_pawns ? 1 : 2);
      }
    });
  }
  score.middle += std::min(menace * menace, 500) / (position.pieces(side, Queen) ? 1 : 4);
  score.add({45, 35}, count(pawn_attacks(pawns, side) & position.pieces(enemy) & ~enemy_pawns));
  if (count(position.pieces(side, Bishop)) > 1) score.add({25, 50});
  return score;
}

// From 12 for a full set down to 0 for a king and pawns.
inline int force_of(const Position& position, int side) {
  return count(position.pieces(side, Knight) | position.pieces(side, Bishop)) +
         2 * count(position.pieces(side, Rook)) + 4 * count(position.pieces(side, Queen));
}

// Corrects the `lead` of the side that is ahead, in endings that plain counting gets wrong.
inline int winning_chances(const Position& position, int strong, int lead) {
  const int ours = force_of(position, strong);
  const int theirs = force_of(position, strong ^ 1);
  if (!position.pieces(strong, Pawn) && ours - theirs <= 1) return lead / 8;
  if (theirs > 1 || ours - theirs < 2) return lead;
  // Mate needs the weak king on the edge, and the strong king near it.
  const int king = position.king_of(strong ^ 1);
  return lead + 10 * (14 - distance(king, position.king_of(strong))) +
         15 * (6 - starter::chess::centrality(Squares::to_starter(king)));
}

// Centipawns for the side to move.
template <Insight kInsight>
int evaluate(const Position& position) {
  Score score{12, 6};
  for (const int side : {0, 1}) {
    Score own;
    for_each_square(position.pieces(side), [&](int square) {
      own.add(kPlacement[square ^ 56 * side][position.kind_on(square)]);
    });
    if constexpr (kInsight >= Insight::Activity) {
      own.add(pawn_structure(position, side));
      own.add(activity(position, side));
    }
    score.add(own, side == position.side() ? 1 : -1);
  }
  const int phase = std::min(force_of(position, 0) + force_of(position, 1), 24);
  const int blend = (score.middle * phase + score.end * (24 - phase)) / 24;
  const int lead = blend >= 0 ? winning_chances(position, position.side(), blend)
                              : -winning_chances(position, position.side() ^ 1, -blend);
  // A lead fades as the fifty moves run out, which makes the leader push a pawn or trade.
  return lead * (256 - std::min(position.idle_plies(), 100)) / 256;
}

}  // namespace reference::chess
