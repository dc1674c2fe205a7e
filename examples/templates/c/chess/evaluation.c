// What a chess position is worth: material, placement and the kings.
#include "game.h"

static const int VALUES[] = {0, 100, 320, 330, 500, 950, 0};

static int from_edge(int line) { return line < 4 ? line : 7 - line; }

// From 0 in a corner to 6 in the middle.
static int centrality(int square) {
  return from_edge(file_of(square)) + from_edge(rank_of(square, WHITE));
}

static int distance(int one, int other) {
  return abs(file_of(one) - file_of(other)) + abs(rank_of(one, WHITE) - rank_of(other, WHITE));
}

// What a piece gains by standing on a square.
static int placement_of(int kind, int square, int side) {
  const int rank = rank_of(square, side);
  switch (kind) {
    case PAWN:
      return rank + (centrality(square) == 6 ? 30 : 0) + (rank > 3 ? 3 * rank * rank - 35 : 0);
    case KNIGHT: return 9 * centrality(square);
    case BISHOP: return 4 * centrality(square) + (rank > 0 ? 15 : 0);
    case ROOK: return 3 * from_edge(file_of(square)) + (rank == 6 ? 20 : 0);
    default: return 0;
  }
}

// A king is safest at home near a corner, behind its pawns.
static int shelter_of(const Position* position, int side) {
  const int king = position->kings[seat(side)];
  const int ahead = king + side * UP;
  int shelter = -12 * centrality(king) - 25 * rank_of(king, side);
  for (int square = ahead - 1; square <= ahead + 1; ++square) {
    if (on_board(square) && position->board[square] == side * PAWN) shelter += 10;
  }
  return shelter;
}

int evaluate(const Position* position) {
  const int side = position->side;
  int material = 0;
  int officers = 0;
  int placement = 0;
  for (int square = 0; square < 128; square = next_square(square)) {
    const int kind = abs(own(position, square));
    if (kind == NONE) continue;
    const int sign = own(position, square) > 0 ? 1 : -1;
    material += sign * VALUES[kind];
    placement += sign * placement_of(kind, square, sign * side);
    if (kind != PAWN) officers += VALUES[kind];
  }
  if (officers > 2600) {
    return material + placement + shelter_of(position, side) - shelter_of(position, -side);
  }
  // In the endgame kings come out, and the stronger side's king helps to mate.
  const int ours = position->kings[seat(side)];
  const int theirs = position->kings[seat(-side)];
  const int lead = (material >= 300) - (material <= -300);
  return material + placement + 12 * (centrality(ours) - centrality(theirs)) +
         lead * 10 * (14 - distance(ours, theirs));
}

// The most valuable victim first, taken by the least valuable piece.
int gain_of(const Position* position, Move move) {
  const int won = VALUES[abs(position->board[move.to])] + VALUES[move.promotion];
  return won > 0 ? won - own(position, move.from) : 0;
}
