// All that sets one reference engine apart from another of the same game.
#pragma once

#include <cstdint>

namespace reference {

// Each sees all that the one before it does.
enum class Insight : std::uint8_t {
  // Material, and where the pieces stand.
  Placement,
  // What the pieces attack, and in chess the pawn structure.
  Activity,
  // How near a shogi king is to being mated: its ways out, and the pieces in hand against it.
  Mating,
};

struct Level {
  const char* name;
  Insight insight;
  // Whether quiescence begins with safe checks as well as captures.
  bool quiescent_checks;
  // The positions searched for a move: this many, and more for each millisecond up to 100.
  int base_nodes;
  int nodes_per_ms;
  // The hash table has 2 to this power entries, of 16 bytes.
  int table_bits;
  // Evaluations are blurred by up to this many centipawns.
  int noise;
};

}  // namespace reference
