// A shogi engine to start from. Copy it with shogi.h, search.h and protocol.h, and build it with
// wasi-sdk:
//
//   clang++ --target=wasm32-wasip1 -std=c++23 -O2 -fno-exceptions shogi.cpp -o engine.wasm
#include "shogi.h"

#include "protocol.h"

int main() { starter::Engine<starter::shogi::Position>().run(); }
