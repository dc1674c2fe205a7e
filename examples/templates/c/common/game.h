// What the search and the protocol ask of a game. Its types and constants are in position.h.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "position.h"

enum { MOVE_TEXT_SIZE = 6 };

typedef struct {
  int count;
  Move moves[MAX_MOVES];
} MoveList;

// notation.c

// From the fields of a FEN or an SFEN; false when they are not sound.
bool read_position(Position* position, int count, const char* const* fields);
// `text` has four letters or more.
Move parse_move(const char* text);
void spell_move(Move move, char text[MOVE_TEXT_SIZE]);

// position.c

// The moves to try, some of which may be illegal.
void list_moves(const Position* position, MoveList* list);
// Fills `next` with the position after the move; false when the move is illegal.
bool play(const Position* position, Move move, Position* next);
bool in_check(const Position* position);
uint64_t key_of(const Position* position);

// evaluation.c

// Centipawns for the side to move.
int evaluate(const Position* position);
// How much the move seems to win: 0 for a quiet move.
int gain_of(const Position* position, Move move);

static inline void add_move(MoveList* list, Move move) {
  if (list->count < MAX_MOVES) list->moves[list->count++] = move;
}

static inline bool same_move(Move one, Move other) { return memcmp(&one, &other, sizeof one) == 0; }

// `size` is a multiple of 8.
static inline uint64_t hash_of(const void* bytes, size_t size) {
  uint64_t hash = 0;
  for (size_t at = 0; at < size; at += 8) {
    uint64_t word;
    memcpy(&word, (const char*)bytes + at, 8);
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  return hash;
}
