// The search: iterative deepening, alpha-beta and quiescence.
#pragma once

#include "game.h"

enum { MAX_PLY = 32, MAX_GAME_PLIES = 1024 };
#define NO_DEADLINE INT64_MAX

// A position that has been passed through, in the game or in the search.
typedef struct {
  uint64_t key;
  bool in_check;
} Visit;

typedef struct {
  int count;
  Visit visits[MAX_GAME_PLIES + MAX_PLY];
} Path;

typedef struct {
  int depth;
  // As now_ns() counts.
  int64_t deadline;
  // Decides the noise in the evaluation.
  uint64_t salt;
} Limits;

// In the arena this clock counts instructions, so it reads the same on every machine.
int64_t now_ns(void);

// `path` holds the game's positions, ending with `root`. False when there is no legal move.
bool find_best_move(const Position* root, Path* path, Limits limits, Move* best);
