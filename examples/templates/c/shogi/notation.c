// Positions as SFEN, and moves as USI spells them.
#include <ctype.h>

#include "game.h"

static const char LETTERS[] = ".PLNSBRGK";

static int kind_of(char letter) {
  const char* found = memchr(LETTERS, toupper((unsigned char)letter), KING + 1);
  return found ? (int)(found - LETTERS) : NONE;
}

static int side_of(char letter) { return letter < 'a' ? SENTE : GOTE; }

static int square_of(const char* text) {
  const int square = 16 * (text[1] - 'a') + '9' - text[0];
  return on_board(square) ? square : 0;
}

static bool read_board(Position* position, const char* text) {
  int square = 0;
  for (bool promoted = false; *text; promoted = *text++ == '+') {
    const int kind = kind_of(*text);
    if (*text == '/' && column_of(square) == 9) {
      square += 16 - 9;
    } else if (*text >= '1' && *text <= '9') {
      square += *text - '0';
    } else if (kind && on_board(square) && (!promoted || kind <= ROOK)) {
      put(position, square++, side_of(*text) * (kind + (promoted ? PROMOTED : 0)));
    } else if (*text != '+') {
      return false;
    }
  }
  return square == 0x89 && position->board[position->kings[0]] == KING &&
         position->board[position->kings[1]] == -KING;
}

static bool read_hands(Position* position, const char* text) {
  if (strcmp(text, "-") == 0) return true;
  while (*text) {
    char* letter;
    const long count = strtol(text, &letter, 10);
    const int kind = kind_of(*letter);
    if (!kind || kind == KING || count < 0 || count > 18) return false;
    position->hands[seat(side_of(*letter))][kind] = (int8_t)(count ? count : 1);
    text = letter + 1;
  }
  return true;
}

// The move number is not used.
bool read_position(Position* position, int count, const char* const* fields) {
  if (count < 3) return false;
  *position = (Position){.side = strcmp(fields[1], "w") == 0 ? GOTE : SENTE};
  return read_board(position, fields[0]) && read_hands(position, fields[2]);
}

Move parse_move(const char* text) {
  if (text[1] == '*') return (Move){.to = square_of(text + 2), .dropped = kind_of(text[0]) % KING};
  return (Move){square_of(text), square_of(text + 2), text[4] == '+', NONE};
}

void spell_move(Move move, char text[MOVE_TEXT_SIZE]) {
  text[0] = move.dropped ? LETTERS[move.dropped] : (char)('9' - column_of(move.from));
  text[1] = move.dropped ? '*' : (char)('a' + row_of(move.from));
  text[2] = (char)('9' - column_of(move.to));
  text[3] = (char)('a' + row_of(move.to));
  text[4] = move.promotes ? '+' : '\0';
  text[5] = '\0';
}
