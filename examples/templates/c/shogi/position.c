// The rules of shogi.
#include "game.h"

// As Sente sees them: forward, the two forward diagonals, sideways, back, the two back diagonals,
// and the knight's leaps.
enum { DIRECTIONS = 10 };
static const int STEPS[DIRECTIONS] = {-16, -17, -15, -1, 1, 16, 15, 17, -33, -31};

// A bit for each of STEPS, the first being the lowest.
enum { FORWARD = 0x001, LINES = 0x039, DIAGONALS = 0x0c6, AS_GOLD = 0x03f, LEAPS = 0x300 };
static const struct {
  unsigned steps;
  unsigned slides;
} REACH[] = {
    [PAWN] = {FORWARD, 0},
    [LANCE] = {0, FORWARD},
    [KNIGHT] = {LEAPS, 0},
    [SILVER] = {DIAGONALS | FORWARD, 0},
    [BISHOP] = {0, DIAGONALS},
    [ROOK] = {0, LINES},
    [GOLD] = {AS_GOLD, 0},
    [KING] = {LINES | DIAGONALS, 0},
    [PROMOTED + PAWN] = {AS_GOLD, 0},
    [PROMOTED + LANCE] = {AS_GOLD, 0},
    [PROMOTED + KNIGHT] = {AS_GOLD, 0},
    [PROMOTED + SILVER] = {AS_GOLD, 0},
    [PROMOTED + BISHOP] = {LINES, DIAGONALS},
    [PROMOTED + ROOK] = {DIAGONALS, LINES},
};

// Looks from the king back along each way that an enemy could come.
bool in_check(const Position* position) {
  const int king = position->kings[seat(position->side)];
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    const int step = position->side * STEPS[direction];
    int square = king + step;
    while (direction < 8 && on_board(square) && !position->board[square]) square += step;
    if (!on_board(square) || own(position, square) >= 0) continue;
    const int enemy = -own(position, square);
    const unsigned reach = REACH[enemy].slides | (square == king + step ? REACH[enemy].steps : 0);
    if (reach & 1U << direction) return true;
  }
  return false;
}

// No piece may go where it could never move again.
static bool is_stranded(int kind, int square, int side) {
  return kind <= KNIGHT && rows_ahead(square, side) < (kind == KNIGHT ? 2 : 1);
}

static void add_piece_moves(const Position* position, int from, MoveList* list) {
  const int side = position->side;
  const int kind = own(position, from);
  for (int direction = 0; direction < DIRECTIONS; ++direction) {
    if (!((REACH[kind].steps | REACH[kind].slides) & 1U << direction)) continue;
    const int step = side * STEPS[direction];
    for (int to = from + step; on_board(to) && own(position, to) <= 0; to += step) {
      const bool in_zone = rows_ahead(from, side) < 3 || rows_ahead(to, side) < 3;
      if (in_zone && kind <= ROOK) add_move(list, (Move){from, to, true, NONE});
      if (!is_stranded(kind, to, side)) add_move(list, (Move){from, to, false, NONE});
      if (position->board[to] || !(REACH[kind].slides & 1U << direction)) break;
    }
  }
}

void list_moves(const Position* position, MoveList* list) {
  list->count = 0;
  bool has_pawn[9] = {false};
  for (int from = 0; from < END; from = next_square(from)) {
    if (own(position, from) > 0) add_piece_moves(position, from, list);
    if (own(position, from) == PAWN) has_pawn[column_of(from)] = true;
  }
  for (int kind = PAWN; kind <= GOLD; ++kind) {
    if (position->hands[seat(position->side)][kind] == 0) continue;
    for (int to = 0; to < END; to = next_square(to)) {
      if (position->board[to] || is_stranded(kind, to, position->side)) continue;
      if (kind == PAWN && has_pawn[column_of(to)]) continue;
      add_move(list, (Move){.to = to, .dropped = kind});
    }
  }
}

static bool can_move(const Position* position) {
  MoveList list;
  list_moves(position, &list);
  for (int index = 0; index < list.count; ++index) {
    Position next;
    if (play(position, list.moves[index], &next)) return true;
  }
  return false;
}

bool play(const Position* position, Move move, Position* next) {
  const int side = position->side;
  *next = *position;
  int8_t* hand = next->hands[seat(side)];
  if (move.dropped) {
    --hand[move.dropped];
    put(next, move.to, side * move.dropped);
  } else {
    if (own(position, move.to) < 0) ++hand[-own(position, move.to) % PROMOTED];
    put(next, move.from, NONE);
    put(next, move.to, side * (own(position, move.from) + (move.promotes ? PROMOTED : 0)));
  }
  if (in_check(next)) return false;
  next->side = -side;
  // A dropped pawn may check, but not mate.
  const bool pawn_checks = move.dropped == PAWN && move.to + side * UP == next->kings[seat(-side)];
  return !pawn_checks || can_move(next);
}

uint64_t key_of(const Position* position) {
  return hash_of(position->board, sizeof position->board) +
         3 * hash_of(position->hands, sizeof position->hands) + position->side;
}
