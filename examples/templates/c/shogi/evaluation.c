// What a shogi position is worth: material, and how near the pieces are to the kings.
#include "game.h"

// By kind, and then the promoted kinds.
static const int VALUES[] = {0, 100, 300, 350, 500, 800,  950, 560,
                             0, 520, 520, 530, 550, 1050, 1250};

// In king's moves.
static int distance(int one, int other) {
  const int columns = abs(column_of(one) - column_of(other));
  const int rows = abs(row_of(one) - row_of(other));
  return columns > rows ? columns : rows;
}

// The king hides in a corner, and generals either guard it or close in on the other.
static int worth_of(const Position* position, int kind, int square, int side) {
  static const int GUARD[9] = {0, 50, 35, 10};
  static const int ATTACK[9] = {0, 130, 130, 70, 40, 25, 12};
  const int ahead = rows_ahead(square, side);
  const int aside = abs(column_of(square) - 4);
  if (kind == KING) return 20 * (ahead < 7 ? ahead : 7) + 25 * (aside < 3 ? aside : 3);
  if (kind == PAWN) return VALUES[kind] + (aside == 4 ? 0 : 5 * (6 - ahead));
  if (kind <= ROOK && kind != SILVER) return VALUES[kind];
  return VALUES[kind] + GUARD[distance(square, position->kings[seat(side)])] +
         ATTACK[distance(square, position->kings[seat(-side)])];
}

int evaluate(const Position* position) {
  const int side = position->side;
  int score = 0;
  for (int square = 0; square < END; square = next_square(square)) {
    const int kind = own(position, square);
    if (kind > 0) score += worth_of(position, kind, square, side);
    if (kind < 0) score -= worth_of(position, -kind, square, -side);
  }
  // A piece in hand can go anywhere, so it is worth a little more.
  for (int kind = PAWN; kind <= GOLD; ++kind) {
    const int lead = position->hands[seat(side)][kind] - position->hands[seat(-side)][kind];
    score += lead * (VALUES[kind] + VALUES[kind] / 8);
  }
  return score;
}

// The most valuable victim first, taken by the least valuable piece.
int gain_of(const Position* position, Move move) {
  if (!position->board[move.to]) return 0;
  return VALUES[-own(position, move.to)] - VALUES[own(position, move.from)] / 16 +
         (move.promotes ? 50 : 0);
}
