// The shogi board.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define PROTOCOL "usi"
#define RESIGNATION "resign"
#define START_FIELDS {"lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL", "b", "-"}
#define NO_MOVE_LOSES true
#define PERPETUAL_CHECK_LOSES true
#define COUNTS_MATE_IN_PLIES true

// A piece is its kind times its side, and an empty square is 0. Promotion adds PROMOTED.
enum { NONE, PAWN, LANCE, KNIGHT, SILVER, BISHOP, ROOK, GOLD, KING };
enum { PROMOTED = 8 };
enum { SENTE = 1, GOTE = -1 };
enum { UP = -16, END = 9 * 16, MAX_MOVES = 700 };

typedef struct {
  // A drop has no use for `from`.
  uint8_t from;
  uint8_t to;
  bool promotes;
  uint8_t dropped;
} Move;

typedef struct {
  int8_t board[END];
  // These two are by seat().
  int8_t hands[2][KING];
  int kings[2];
  int side;
} Position;

// A square is 16 * row + column, counted from the top left, so a step never wraps around the board.
static inline int column_of(int square) { return square & 15; }
static inline int row_of(int square) { return square >> 4; }
static inline bool on_board(int square) {
  return square >= 0 && square < END && column_of(square) < 9;
}
static inline int next_square(int square) { return square + (column_of(square) == 8 ? 8 : 1); }
static inline int rows_ahead(int square, int side) {
  return side == SENTE ? row_of(square) : 8 - row_of(square);
}
static inline int seat(int side) { return side > 0 ? 0 : 1; }

// The kind of piece on a square, negative when it is the opponent's.
static inline int own(const Position* position, int square) {
  return position->board[square] * position->side;
}

static inline void put(Position* position, int square, int piece) {
  position->board[square] = (int8_t)piece;
  if (abs(piece) == KING) position->kings[seat(piece)] = square;
}
