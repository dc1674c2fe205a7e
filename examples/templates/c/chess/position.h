// The chess board.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define PROTOCOL "uci"
#define RESIGNATION "0000"
#define START_FIELDS {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "w", "KQkq", "-"}
#define NO_MOVE_LOSES false
#define PERPETUAL_CHECK_LOSES false
#define COUNTS_MATE_IN_PLIES false

// A piece is its kind times its side, and an empty square is 0.
enum { NONE, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };
enum { WHITE = 1, BLACK = -1 };
enum { UP = 16, NO_SQUARE = -1, MAX_MOVES = 320 };

typedef struct {
  uint8_t from;
  uint8_t to;
  uint8_t promotion;
} Move;

typedef struct {
  int8_t board[128];
  // A bit for each square that a piece has left or reached, which decides who may castle.
  uint8_t moved[8];
  // By seat().
  int kings[2];
  int side;
  int en_passant;
} Position;

// A square is 16 * rank + file, so that any step off the board sets a bit of 0x88.
static inline bool on_board(int square) { return (square & 0x88) == 0; }
static inline int file_of(int square) { return square & 7; }
static inline int rank_of(int square, int side) {
  return side == WHITE ? square >> 4 : 7 - (square >> 4);
}
static inline int next_square(int square) { return (square + 9) & ~8; }
static inline int king_home(int side) { return side == WHITE ? 0x04 : 0x74; }
static inline int seat(int side) { return side > 0 ? 0 : 1; }

// The kind of piece on a square, negative when it is the opponent's.
static inline int own(const Position* position, int square) {
  return position->board[square] * position->side;
}

static inline void put(Position* position, int square, int piece) {
  position->board[square] = (int8_t)piece;
  position->moved[square >> 4] |= 1U << file_of(square);
  if (abs(piece) == KING) position->kings[seat(piece)] = square;
}
