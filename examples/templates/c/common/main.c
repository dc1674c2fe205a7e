// The main loop. It speaks the part of UCI and USI that the arena uses.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "search.h"

// The engine thinks for a tenth of its time, to keep games short. Using more is the easiest way to
// make it stronger; leave a margin, as an engine that is late loses.
enum { PERCENT_OF_TIME_USED = 10 };

typedef struct {
  int count;
  const char* words[MAX_GAME_PLIES];
} Line;

typedef struct {
  Position position;
  // Empty after a position that could not be read.
  Path path;
} Game;

// False at the end of the input. A line with more words than fit is left with only its first.
static bool read_line(Line* line) {
  static char* text;
  static size_t size;
  if (getline(&text, &size, stdin) < 0) return false;
  line->count = 0;
  const char* word = strtok(text, " \t\r\n");
  for (; word && line->count < MAX_GAME_PLIES; word = strtok(NULL, " \t\r\n")) {
    line->words[line->count++] = word;
  }
  if (word) line->count = 1;
  return true;
}

static bool has_word_at(const Line* line, int index, const char* word) {
  return index < line->count && strcmp(line->words[index], word) == 0;
}

// The number of words when there is no such word.
static int index_of(const Line* line, const char* word) {
  int index = 0;
  while (index < line->count && !has_word_at(line, index, word)) ++index;
  return index;
}

static int number_after(const Line* line, const char* name, int otherwise) {
  const int index = index_of(line, name) + 1;
  return index < line->count ? atoi(line->words[index]) : otherwise;
}

static void enter(Game* game, const Position* position) {
  game->position = *position;
  game->path.visits[game->path.count++] = (Visit){key_of(position), in_check(position)};
}

static bool restart(Game* game, int count, const char* const* fields) {
  Position start;
  game->path.count = 0;
  if (count < 0 || !read_position(&start, count, fields)) return false;
  enter(game, &start);
  return true;
}

static bool restart_as_usual(Game* game) {
  const char* const fields[] = START_FIELDS;
  return restart(game, sizeof fields / sizeof *fields, fields);
}

// The arena sends `position startpos`, then `moves` and moves that it has checked, if any. A match
// from a book may send `position fen` or `position sfen` with its fields instead.
static void set_position(Game* game, const Line* line) {
  const int moves = index_of(line, "moves");
  const bool is_usual = has_word_at(line, 1, "startpos");
  if (!(is_usual ? restart_as_usual(game) : restart(game, moves - 2, line->words + 2))) {
    puts("info string cannot read that position");
    return;
  }
  for (int index = moves + 1; index < line->count && strlen(line->words[index]) >= 4; ++index) {
    Position next;
    if (play(&game->position, parse_move(line->words[index]), &next)) enter(game, &next);
  }
}

// `go perft 4` counts the lines of four legal moves, for comparing with published counts.
static long long count_lines(const Position* position, int depth, bool shows_each_move) {
  if (depth <= 0) return 1;
  MoveList list;
  list_moves(position, &list);
  long long total = 0;
  for (int index = 0; index < list.count; ++index) {
    Position next;
    if (!play(position, list.moves[index], &next)) continue;
    const long long lines = count_lines(&next, depth - 1, false);
    total += lines;
    if (!shows_each_move) continue;
    char text[MOVE_TEXT_SIZE];
    spell_move(list.moves[index], text);
    printf("%s: %lld\n", text, lines);
  }
  return total;
}

// From `go movetime 100` or `go btime 0 wtime 0 byoyomi 100`. `go depth 5` uses neither the clock
// nor the seed, so it is the same work wherever it runs.
static Limits limits_of(const Line* go) {
  const int depth = number_after(go, "depth", -1);
  if (depth >= 0) return (Limits){.depth = depth, .deadline = NO_DEADLINE};
  const int64_t ms = number_after(go, "movetime", number_after(go, "byoyomi", 100));
  Limits limits = {MAX_PLY, now_ns() + ms * 1000000 * PERCENT_OF_TIME_USED / 100, 0};
  // This calls WASI's `random_get`, which the arena seeds anew for each game.
  getentropy(&limits.salt, sizeof limits.salt);
  return limits;
}

static void go(Game* game, const Line* line) {
  const bool has_position = game->path.count > 0;
  const int plies = number_after(line, "perft", 0);
  Move move;
  if (has_position && plies > 0) {
    printf("Nodes searched: %lld\n", count_lines(&game->position, plies, true));
  } else if (has_position && find_best_move(&game->position, &game->path, limits_of(line), &move)) {
    char text[MOVE_TEXT_SIZE];
    spell_move(move, text);
    printf("bestmove %s\n", text);
  } else {
    puts("bestmove " RESIGNATION);
  }
}

int main(void) {
  static Game game;
  static Line line;
  restart_as_usual(&game);
  while (read_line(&line) && !has_word_at(&line, 0, "quit")) {
    if (has_word_at(&line, 0, PROTOCOL)) puts("id name Drydock starter\n" PROTOCOL "ok");
    if (has_word_at(&line, 0, "isready")) puts("readyok");
    if (has_word_at(&line, 0, "position")) set_position(&game, &line);
    if (has_word_at(&line, 0, "go")) go(&game, &line);
    // The arena sees only what was written before the next read.
    fflush(stdout);
  }
}
