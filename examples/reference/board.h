// What a chess position and a shogi position have in common. Positions are copied, not unmade:
// the arena charges one instruction for each 8 bytes copied.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "grid.h"

namespace reference {

struct Move {
  std::uint8_t from = 0;
  std::uint8_t to = 0;
  // The kind that the piece is promoted to or dropped as, if either.
  std::uint8_t becomes = 0;

  constexpr Move() = default;
  constexpr Move(int origin, int target, int kind = 0)
      : from(static_cast<std::uint8_t>(origin)),
        to(static_cast<std::uint8_t>(target)),
        becomes(static_cast<std::uint8_t>(kind)) {}

  bool operator==(const Move&) const = default;
};

// Captures and pawn promotions are noisy, and the rest quiet. `Checks` are quiet ones that check.
enum class Scope : std::uint8_t { Noisy, Quiet, Checks };

// The part of a position's key that stands for one numbered fact about it.
constexpr std::uint64_t key_of(int fact) {
  std::uint64_t key = (static_cast<std::uint64_t>(fact) + 1) * 0x9e3779b97f4a7c15;
  key = (key ^ key >> 31) * 0xd1342543de82ef95;
  return key ^ key >> 29;
}

// Side 0 moves first, and kind 0 is no piece. A game derives from this, and adds
//
//   attacks(kind, side, square, occupied)   the squares that a piece attacks
//   attackers(square, side, occupied)       the pieces of a side that attack a square
//   kSwing                                  how far losing each kind moves the evaluation
template <int kSize, int kKindCount, int kKing>
class Board {
 public:
  using Squares = Grid<kSize>;
  using Set = Squares::Set;
  static constexpr int kKinds = kKindCount;
  // Where a dropped piece comes from.
  static constexpr std::uint8_t kHand = Squares::kSquares;

  int side() const { return side_; }
  int king_of(int side) const { return kings_[side]; }
  int kind_on(int square) const { return board_[square]; }
  Set occupied() const { return sides_[0] | sides_[1]; }
  Set pieces(int side) const { return sides_[side]; }
  Set pieces(int side, int kind) const { return sides_[side] & kinds_[kind]; }
  bool in_check() const { return checkers_ != 0; }
  std::uint64_t key() const { return key_; }

  int arriving(Move move) const { return move.becomes ? move.becomes : board_[move.from]; }

  // The material that a move wins at once.
  int gain(this const auto& self, Move move) {
    const bool promotes = move.becomes && move.from != kHand;
    return self.kSwing[self.kind_on(move.to)] +
           (promotes ? self.kSwing[move.becomes] - self.kSwing[self.kind_on(move.from)] : 0);
  }

  // Whether the mover is no worse off once both sides have done capturing on the square.
  bool is_safe(this const auto& self, Move move) {
    const int won = self.gain(move);
    const int risked = self.kSwing[self.arriving(move)];
    if (won >= risked) return true;
    const Set left = move.from == kHand ? 0 : Squares::kBit[move.from];
    return won >= self.capture_profit(move.to, self.side() ^ 1, self.occupied() ^ left, risked);
  }

  // What `side` makes by taking `prize` on a square with its cheapest piece, if it cares to.
  int capture_profit(this const auto& self, int square, int side, Set occupied, int prize) {
    const Set takers = self.attackers(square, side, occupied) & occupied;
    if (!takers) return 0;
    const auto price = [&](int from) { return self.kSwing[self.kind_on(from)]; };
    int taker = first(takers);
    for_each_square(takers, [&](int from) { taker = price(from) < price(taker) ? from : taker; });
    const Set rest = occupied ^ Squares::kBit[taker];
    return std::max(0, prize - self.capture_profit(square, side ^ 1, rest, price(taker)));
  }

  // The squares from which the mover's piece of this kind would give check.
  Set checking_squares(this const auto& self, int kind) {
    const int enemy = self.side() ^ 1;
    return kind == kKing ? 0 : self.attacks(kind, enemy, self.king_of(enemy), self.occupied());
  }

 protected:
  // Numbers from here on are free for a game's own facts.
  static constexpr int kOwnFacts = 1 + 2 * kKinds * Squares::kSquares;

  void put(int square, int side, int kind) {
    toggle(square, side, kind);
    board_[square] = static_cast<std::uint8_t>(kind);
    if (kind == kKing) kings_[side] = square;
  }

  void lift(int square, int side) {
    toggle(square, side, board_[square]);
    board_[square] = 0;
  }

  void move_piece(Move move) {
    const int kind = arriving(move);
    if (board_[move.to]) lift(move.to, side_ ^ 1);
    if (move.from != kHand) lift(move.from, side_);
    put(move.to, side_, kind);
  }

  void toggle_fact(int fact) { key_ ^= key_of(fact); }

  void end_turn(Set checkers) {
    side_ ^= 1;
    toggle_fact(0);
    checkers_ = checkers;
  }

  // Where a piece other than the king may go: in check, only onto the checker or into its way.
  Set useful_squares() const {
    if (!checkers_) return ~Set{0};
    if (count(checkers_) > 1) return 0;
    return checkers_ | Squares::between(first(checkers_), kings_[side_]);
  }

  Set of_kind(int kind) const { return kinds_[kind]; }

 private:
  void toggle(int square, int side, int kind) {
    sides_[side] ^= Squares::kBit[square];
    kinds_[kind] ^= Squares::kBit[square];
    toggle_fact(1 + (2 * kind + side) * Squares::kSquares + square);
  }

  std::array<Set, 2> sides_{};
  std::array<Set, kKinds> kinds_{};
  Set checkers_ = 0;
  std::uint64_t key_ = 0;
  std::array<int, 2> kings_{};
  int side_ = 0;
  // `kHand` has a place here too, always empty.
  std::array<std::uint8_t, kHand + 1> board_{};
};

}  // namespace reference
