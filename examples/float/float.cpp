// The chess starter with a smooth evaluation in scalar floating point, of the kind that gradient
// descent can tune. Build it as chess.cpp.
#include "../chess.h"
#include "../protocol.h"
#include "evaluation.h"

namespace starter::smooth {
namespace {

using Board = chess::Position;

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the search is a template.
struct Position : Board {
  std::optional<Position> after(Move move) const {
    return Board::after(move).transform([](const Board& board) { return Position{board}; });
  }

  int evaluate() const { return centipawns(*this); }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

}  // namespace
}  // namespace starter::smooth

int main() { starter::Engine<starter::smooth::Position>().run("Drydock float"); }
