// The chess starter with an efficiently updatable neural network (NNUE) for its evaluation. Build
// it as chess.cpp, with -msimd128.
#include "../chess.h"
#include "../protocol.h"
#include "network.h"

namespace starter::neural {
namespace {

using Board = chess::Position;

const Network network;

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the search is a template.
class Position : public Board {
 public:
  Position() : Position(Board()) {}

  explicit Position(const Board& board)
      : Board(board), views_{network.input_bias(), network.input_bias()} {
    for (int square = 0; square < 128; square = chess::next_square(square)) {
      replace(views_, square, chess::None);
    }
  }

  // Only the squares that change are fed to the network, which is what makes it cheap.
  Position(const Board& board, const Position& parent, Move move) : Board(board) {
    replace(parent.views_, move.to, parent.piece_on(move.to));
    // A castling rook and a pawn taken en passant share the rank that the move starts on.
    const int rank = move.from - chess::file_of(move.from);
    for (int square = rank; square < rank + 8; ++square) {
      const int old_piece = parent.piece_on(square);
      if (square != move.to && piece_on(square) != old_piece) replace(views_, square, old_piece);
    }
  }

  std::optional<Position> after(Move move) const {
    const auto board = Board::after(move);
    if (!board) return std::nullopt;
    return std::make_optional<Position>(*board, *this, move);
  }

  int evaluate() const {
    return network.evaluate(views_[view_of(side())], views_[view_of(-side())]);
  }

 private:
  using Views = std::array<Layer, 2>;

  static int view_of(int side) { return side == chess::kWhite ? 0 : 1; }

  // Makes the accumulators `before`, with the piece now on `square` in place of `old_piece`.
  void replace(const Views& before, int square, int old_piece) {
    for (const int side : {chess::kWhite, chess::kBlack}) {
      add_and_subtract(views_[view_of(side)], before[view_of(side)],
                       network.input(side, piece_on(square), square),
                       network.input(side, old_piece, square));
    }
  }

  // The first layer's sums, as each side sees the board.
  Views views_;
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

}  // namespace
}  // namespace starter::neural

int main() { starter::Engine<starter::neural::Position>().run("Drydock neural"); }
