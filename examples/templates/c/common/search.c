// Good next steps are a transposition table, null-move pruning and late move reductions.
#include "search.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
  MATE = 1000000,
  QUIESCENCE_PLIES = 6,
  // A draw is worth this much less than an even position, so that games are fought out.
  CONTEMPT = 60,
};

typedef struct {
  Path* path;
  Limits limits;
  Move killers[MAX_PLY];
  long long nodes;
  bool out_of_time;
} Search;

int64_t now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static bool is_mate(int score) { return abs(score) >= MATE - MAX_PLY; }
static int draw_score(int ply) { return ply % 2 == 0 ? -CONTEMPT : CONTEMPT; }

// The greatest gains come first, then the quiet move that last refuted a line at this ply.
static void order_moves(const Position* position, Move killer, bool gains_only, MoveList* list) {
  list_moves(position, list);
  Move* moves = list->moves;
  int quiet = 0;
  for (int index = 0; index < list->count; ++index) {
    const Move move = moves[index];
    const int gain = gain_of(position, move);
    if (gain == 0) continue;
    moves[index] = moves[quiet];
    int place = quiet++;
    for (; place > 0 && gain_of(position, moves[place - 1]) < gain; --place) {
      moves[place] = moves[place - 1];
    }
    moves[place] = move;
  }
  if (gains_only) list->count = quiet;
  for (int index = quiet; index < list->count; ++index) {
    if (!same_move(moves[index], killer)) continue;
    moves[index] = moves[quiet];
    moves[quiet] = killer;
    break;
  }
}

static bool is_repeated(const Path* path, uint64_t key) {
  for (int index = 0; index < path->count; ++index) {
    if (path->visits[index].key == key) return true;
  }
  return false;
}

// The first repetition is scored as the last would be, which keeps the engine well clear of it.
static int repetition_score(const Path* path, Visit here, int ply) {
  if (PERPETUAL_CHECK_LOSES) {
    if (here.in_check) return MATE / 2;
    if (path->visits[path->count - 1].in_check) return -MATE / 2;
  }
  return draw_score(ply);
}

// A few centipawns of noise make each seed play a different game.
static int noisy_score(const Search* search, const Position* position, Visit here) {
  const uint64_t salted = here.key ^ search->limits.salt;
  return evaluate(position) + (int)(hash_of(&salted, sizeof salted) % 8);
}

static bool is_out_of_time(Search* search) {
  const int64_t deadline = search->limits.deadline;
  // Reading the clock costs over 512 instructions.
  if (++search->nodes % 64 == 0 && deadline != NO_DEADLINE && now_ns() >= deadline) {
    search->out_of_time = true;
  }
  return search->out_of_time;
}

static int visit(Search* search, const Position* position, int depth, int ply, int alpha,
                 int beta) {
  if (is_out_of_time(search)) return 0;
  Path* path = search->path;
  const Visit here = {key_of(position), in_check(position)};
  if (is_repeated(path, here.key)) return repetition_score(path, here, ply);
  if (ply == MAX_PLY || depth <= -QUIESCENCE_PLIES) return noisy_score(search, position, here);
  // A check is looked into one ply deeper.
  if (here.in_check && depth >= 0) ++depth;
  // With no depth left, a side that is not in check may stop here or capture something.
  const bool quiescent = depth <= 0 && !here.in_check;
  if (quiescent) {
    const int score = noisy_score(search, position, here);
    if (score > alpha) alpha = score;
  }
  if (alpha >= beta) return alpha;

  MoveList list;
  order_moves(position, search->killers[ply], quiescent, &list);
  bool has_moved = false;
  path->visits[path->count++] = here;
  for (int index = 0; index < list.count; ++index) {
    const Move move = list.moves[index];
    Position next;
    if (!play(position, move, &next)) continue;
    has_moved = true;
    const int score = -visit(search, &next, depth - 1, ply + 1, -beta, -alpha);
    if (score > alpha) alpha = score;
    if (alpha < beta && !search->out_of_time) continue;
    if (gain_of(position, move) == 0) search->killers[ply] = move;
    break;
  }
  --path->count;
  if (has_moved || quiescent) return alpha;
  return here.in_check || NO_MOVE_LOSES ? ply - MATE : draw_score(ply);
}

// The best move so far is tried first, so an iteration that is cut short still does no harm.
static int bring_best_to_front(Search* search, const Position* root, MoveList* list, int depth) {
  int best = -MATE;
  for (int index = 0; index < list->count; ++index) {
    const Move move = list->moves[index];
    Position next;
    play(root, move, &next);
    const int score = -visit(search, &next, depth - 1, 1, -MATE, -best);
    if (search->out_of_time) break;
    if (score <= best) continue;
    best = score;
    memmove(list->moves + 1, list->moves, index * sizeof move);
    list->moves[0] = move;
  }
  return best;
}

static void report(int depth, int score, long long nodes) {
  const int plies = MATE - abs(score);
  const int distance = COUNTS_MATE_IN_PLIES ? plies : (plies + 1) / 2;
  const int mate = score > 0 ? distance : -distance;
  printf("info depth %d score %s %d nodes %lld\n", depth, is_mate(score) ? "mate" : "cp",
         is_mate(score) ? mate : score, nodes);
}

bool find_best_move(const Position* root, Path* path, Limits limits, Move* best) {
  Search search = {.path = path, .limits = limits};
  MoveList all;
  MoveList legal = {0};
  order_moves(root, search.killers[0], false, &all);
  for (int index = 0; index < all.count; ++index) {
    Position next;
    if (play(root, all.moves[index], &next)) add_move(&legal, all.moves[index]);
  }
  if (legal.count == 0) return false;

  for (int depth = 1; depth <= limits.depth && depth < MAX_PLY; ++depth) {
    const int score = bring_best_to_front(&search, root, &legal, depth);
    if (search.out_of_time) break;
    report(depth, score, search.nodes);
    if (is_mate(score) || legal.count == 1) break;
  }
  *best = legal.moves[0];
  return true;
}
