// A chess engine to start from. chess.h has the rules and the evaluation, search.h chooses the
// move, and protocol.h talks to the arena.
#include "chess.h"

#include "protocol.h"

int main() { starter::Engine<starter::chess::Position>().run(); }
