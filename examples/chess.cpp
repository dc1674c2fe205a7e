// A chess engine to start from. Copy it with chess.h, search.h and protocol.h, and build it with
// wasi-sdk:
//
//   clang++ --target=wasm32-wasip1 -std=c++23 -O2 -fno-exceptions chess.cpp -o engine.wasm
#include "chess.h"

#include "protocol.h"

int main() { starter::Engine<starter::chess::Position>().run(); }
