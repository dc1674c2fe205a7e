// The rules of chess.
#include "game.h"

// Each kind's steps, ending with 0.
static const int STEPS[][9] = {
    [KNIGHT] = {-33, -31, -18, -14, 14, 18, 31, 33},
    [BISHOP] = {-17, -15, 15, 17},
    [ROOK] = {-16, -1, 1, 16},
    [QUEEN] = {-16, -1, 1, 16, -17, -15, 15, 17},
    [KING] = {-16, -1, 1, 16, -17, -15, 15, 17},
};

static bool slides(int kind) { return kind >= BISHOP && kind <= QUEEN; }

static int enemy_on(const Position* position, int square) {
  return on_board(square) ? -own(position, square) : NONE;
}

// By the side that is not to move.
static bool is_attacked(const Position* position, int target) {
  for (int kind = KNIGHT; kind <= KING; ++kind) {
    // A queen is found along with the bishops and rooks.
    if (kind == QUEEN) continue;
    for (const int* step = STEPS[kind]; *step; ++step) {
      int square = target + *step;
      while (slides(kind) && on_board(square) && !position->board[square]) square += *step;
      const int enemy = enemy_on(position, square);
      if (enemy == kind || (slides(kind) && enemy == QUEEN)) return true;
    }
  }
  const int ahead = target + position->side * UP;
  return enemy_on(position, ahead - 1) == PAWN || enemy_on(position, ahead + 1) == PAWN;
}

bool in_check(const Position* position) {
  return is_attacked(position, position->kings[seat(position->side)]);
}

static void add_piece_moves(const Position* position, int from, MoveList* list) {
  const int kind = own(position, from);
  for (const int* step = STEPS[kind]; *step; ++step) {
    for (int to = from + *step; on_board(to) && own(position, to) <= 0; to += *step) {
      add_move(list, (Move){from, to, NONE});
      if (position->board[to] || !slides(kind)) break;
    }
  }
}

static void add_pawn_move(const Position* position, int from, int to, MoveList* list) {
  if (rank_of(to, position->side) < 7) {
    add_move(list, (Move){from, to, NONE});
  } else {
    for (int kind = QUEEN; kind >= KNIGHT; --kind) add_move(list, (Move){from, to, kind});
  }
}

static void add_pawn_moves(const Position* position, int from, MoveList* list) {
  const int forward = position->side * UP;
  const int ahead = from + forward;
  for (int to = ahead - 1; to <= ahead + 1; to += 2) {
    if (on_board(to) && (own(position, to) < 0 || to == position->en_passant)) {
      add_pawn_move(position, from, to, list);
    }
  }
  if (!on_board(ahead) || position->board[ahead]) return;
  add_pawn_move(position, from, ahead, list);
  if (rank_of(from, position->side) == 1 && !position->board[ahead + forward]) {
    add_pawn_move(position, from, ahead + forward, list);
  }
}

static bool has_moved(const Position* position, int square) {
  return position->moved[square >> 4] & 1U << file_of(square);
}

static void add_castling(const Position* position, int step, MoveList* list) {
  const int king = king_home(position->side);
  const int rook = step > 0 ? king + 3 : king - 4;
  if (has_moved(position, king) || has_moved(position, rook)) return;
  for (int square = king + step; square != rook; square += step) {
    if (position->board[square]) return;
  }
  if (is_attacked(position, king) || is_attacked(position, king + step)) return;
  add_move(list, (Move){king, king + 2 * step, NONE});
}

void list_moves(const Position* position, MoveList* list) {
  list->count = 0;
  for (int from = 0; from < 128; from = next_square(from)) {
    if (own(position, from) == PAWN) add_pawn_moves(position, from, list);
    if (own(position, from) > PAWN) add_piece_moves(position, from, list);
  }
  add_castling(position, 1, list);
  add_castling(position, -1, list);
}

bool play(const Position* position, Move move, Position* next) {
  const int from = move.from;
  const int to = move.to;
  const int side = position->side;
  const int kind = own(position, from);
  *next = *position;
  put(next, from, NONE);
  put(next, to, side * (move.promotion ? move.promotion : kind));
  if (kind == PAWN && to == position->en_passant) put(next, to - side * UP, NONE);
  if (kind == KING && abs(to - from) == 2) {
    put(next, to > from ? from + 3 : from - 4, NONE);
    put(next, (from + to) / 2, side * ROOK);
  }
  if (in_check(next)) return false;
  next->en_passant = kind == PAWN && abs(to - from) == 2 * UP ? (from + to) / 2 : NO_SQUARE;
  next->side = -side;
  return true;
}

uint64_t key_of(const Position* position) {
  return hash_of(position->board, sizeof position->board) + position->side;
}
