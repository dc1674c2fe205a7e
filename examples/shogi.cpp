// A shogi engine to start from. shogi.h has the rules and the evaluation, search.h chooses the
// move, and protocol.h talks to the arena.
#include "shogi.h"

#include "protocol.h"

int main() { starter::Engine<starter::shogi::Position>().run(); }
