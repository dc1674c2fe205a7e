// Positions as FEN, and moves as UCI spells them.
#include <ctype.h>

#include "game.h"

static const char LETTERS[] = ".pnbrqk";

static int kind_of(char letter) {
  const char* found = memchr(LETTERS, tolower((unsigned char)letter), KING + 1);
  return found ? (int)(found - LETTERS) : NONE;
}

static int side_of(char letter) { return letter < 'a' ? WHITE : BLACK; }
static int square_of(const char* text) { return (UP * (text[1] - '1') + text[0] - 'a') & 0x77; }

static bool read_board(Position* position, const char* text) {
  int square = 0x70;
  for (; *text; ++text) {
    const int kind = kind_of(*text);
    const bool on_edge = square < 0x10 || square >= 0x70;
    if (*text == '/' && (square & 15) == 8) {
      square -= UP + 8;
    } else if (*text >= '1' && *text <= '8') {
      square += *text - '0';
    } else if (!kind || square < 0 || square > 0x77 || (kind == PAWN && on_edge)) {
      return false;
    } else {
      put(position, square++, kind * side_of(*text));
    }
  }
  return square == 8 && position->board[position->kings[0]] == KING &&
         position->board[position->kings[1]] == -KING;
}

static void allow_castling(Position* position, char right) {
  const int side = side_of(right);
  const int king = king_home(side);
  const int rook = kind_of(right) == KING ? king + 3 : king - 4;
  if (position->board[king] != side * KING || position->board[rook] != side * ROOK) return;
  position->moved[king >> 4] &= ~(1U << file_of(king) | 1U << file_of(rook));
}

// The two counters are not used.
bool read_position(Position* position, int count, const char* const* fields) {
  *position = (Position){.en_passant = NO_SQUARE};
  if (count < 4 || !read_board(position, fields[0])) return false;
  position->side = strcmp(fields[1], "b") == 0 ? BLACK : WHITE;
  memset(position->moved, 0xff, sizeof position->moved);
  for (const char* right = fields[2]; kind_of(*right); ++right) allow_castling(position, *right);
  if (strlen(fields[3]) == 2) position->en_passant = square_of(fields[3]);
  return true;
}

Move parse_move(const char* text) {
  return (Move){square_of(text), square_of(text + 2), kind_of(text[4])};
}

void spell_move(Move move, char text[MOVE_TEXT_SIZE]) {
  text[0] = (char)('a' + file_of(move.from));
  text[1] = (char)('1' + rank_of(move.from, WHITE));
  text[2] = (char)('a' + file_of(move.to));
  text[3] = (char)('1' + rank_of(move.to, WHITE));
  text[4] = move.promotion ? LETTERS[move.promotion] : '\0';
  text[5] = '\0';
}
