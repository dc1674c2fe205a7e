// Chess on bitboards. A squire has a tenth of the starter's instructions to beat it with, which
// the starter's own board is too slow for.
#pragma once

#include <array>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include "../chess.h"
#include "board.h"

namespace reference::chess {

using enum starter::chess::Kind;
using Squares = Grid<8>;
using Set = Squares::Set;

// The squares one step away for a king or a knight.
template <int kKind>
inline constexpr auto kSteps = Squares::map([](int square) {
  Set set = 0;
  for (const int step : starter::chess::steps_of(kKind)) set |= Squares::ray(square, step, 1);
  return set;
});

constexpr Set forward(Set set, int side) { return side == 0 ? set << 8 : set >> 8; }
constexpr Set sideways(Set set) {
  return (set & ~Squares::column(0)) >> 1 | (set & ~Squares::column(7)) << 1;
}
constexpr Set pawn_attacks(Set pawns, int side) { return sideways(forward(pawns, side)); }

class Position : public Board<8, King + 1, King> {
 public:
  using Starter = starter::chess::Position;
  static constexpr const char* kProtocol = Starter::kProtocol;
  static constexpr const char* kResignation = Starter::kResignation;
  static constexpr std::array kSwing{0, 100, 325, 325, 500, 975, 10'000};

  Position() {
    const Starter start;
    for (int square = 0; square < 64; ++square) {
      const int piece = start.piece_on(Squares::to_starter(square));
      if (piece) put(square, piece > 0 ? 0 : 1, std::abs(piece));
    }
  }

  static Move parse(std::string_view text) {
    const auto [from, to, promotion] = Starter::parse(text);
    return {Squares::from_starter(from), Squares::from_starter(to), promotion};
  }

  static std::string spell(Move move) {
    return Starter::spell(
        {Squares::to_starter(move.from), Squares::to_starter(move.to), move.becomes});
  }

  static Set attacks(int kind, int side, int square, Set occupied) {
    switch (kind) {
      case Pawn: return pawn_attacks(Set{1} << square, side);
      case Knight: return kSteps<Knight>[square];
      case Bishop: return Squares::diagonal(square, occupied);
      case Rook: return Squares::straight(square, occupied);
      case Queen: return Squares::diagonal(square, occupied) | Squares::straight(square, occupied);
      default: return kSteps<King>[square];
    }
  }

  Set attackers(int square, int side, Set occupied) const {
    return pieces(side) &
           ((pawn_attacks(Set{1} << square, side ^ 1) & of_kind(Pawn)) |
            (kSteps<Knight>[square] & of_kind(Knight)) | (kSteps<King>[square] & of_kind(King)) |
            (Squares::diagonal(square, occupied) & (of_kind(Bishop) | of_kind(Queen))) |
            (Squares::straight(square, occupied) & (of_kind(Rook) | of_kind(Queen))));
  }

  // Some of the moves may leave the king in check.
  void for_each_move(Scope scope, auto&& visit) const {
    const Set useful = useful_squares();
    const Set wanted = scope == Scope::Noisy ? pieces(side() ^ 1) : ~occupied();
    for (int kind = Knight; kind <= King; ++kind) {
      Set targets = kind == King ? wanted : wanted & useful;
      if (scope == Scope::Checks) targets &= checking_squares(kind);
      for_each_square(pieces(side(), kind), [&](int from) {
        for_each_square(attacks(kind, side(), from, occupied()) & targets,
                        [&](int to) { visit(Move(from, to)); });
      });
    }
    if (scope == Scope::Noisy) {
      noisy_pawn_moves(useful, visit);
    } else {
      quiet_pawn_moves(scope == Scope::Checks ? useful & checking_squares(Pawn) : useful, visit);
    }
    if (scope == Scope::Quiet && !in_check()) castling_moves(visit);
  }

  std::optional<Position> after(Move move) const {
    std::optional<Position> next = *this;
    if (!next->play(move)) next.reset();
    return next;
  }

  Position after_passing() const {
    Position next = *this;
    next.set_en_passant(0);
    next.end_turn(0);
    return next;
  }

  // With only pawns, having to move is too often a burden for a pass to prove anything.
  bool may_pass() const { return (pieces(side()) & ~of_kind(Pawn) & ~of_kind(King)) != 0; }

  bool is_drawn() const {
    const Set heavy = of_kind(Pawn) | of_kind(Rook) | of_kind(Queen);
    const bool can_mate = heavy != 0 || count(occupied()) > 3;
    return idle_plies_ >= 100 || !can_mate;
  }

  // Since the last capture or pawn move.
  int idle_plies() const { return idle_plies_; }

 private:
  static constexpr Set kLastRanks = Squares::rows(0, 0) | Squares::rows(7, 7);

  int pawn_step() const { return side() == 0 ? 8 : -8; }
  bool is_attacked(int square) const { return attackers(square, side() ^ 1, occupied()) != 0; }

  // False when the move was illegal.
  bool play(Move move) {
    const auto [from, to, becomes] = move;
    const int kind = kind_on(from);
    idle_plies_ = kind == Pawn || kind_on(to) ? 0 : idle_plies_ + 1;
    move_piece(move);
    if (kind == Pawn && Squares::kBit[to] == en_passant_) lift(to - pawn_step(), side() ^ 1);
    if (kind == King && std::abs(to - from) == 2) {
      move_piece({to > from ? from + 3 : from - 4, (from + to) / 2});
    }
    if (is_attacked(king_of(side()))) return false;

    const Set touched = Squares::kBit[from] | Squares::kBit[to];
    const Set lost =
        castling_rooks_ & (kind == King ? touched | Set{0xff} << 56 * side() : touched);
    for_each_square(lost, [&](int rook) { toggle_fact(kOwnFacts + rook); });
    castling_rooks_ ^= lost;

    const bool leaps = kind == Pawn && std::abs(to - from) == 16;
    const bool exposed = leaps && (sideways(Squares::kBit[to]) & pieces(side() ^ 1, Pawn)) != 0;
    set_en_passant(exposed ? Squares::kBit[from + pawn_step()] : 0);
    end_turn(attackers(king_of(side() ^ 1), side(), occupied()));
    return true;
  }

  void set_en_passant(Set target) {
    for_each_square(en_passant_ ^ target, [&](int square) { toggle_fact(kOwnFacts + square); });
    en_passant_ = target;
  }

  void noisy_pawn_moves(Set useful, auto& visit) const {
    const Set pawns = pieces(side(), Pawn);
    const auto add = [&](int from, int to) {
      if (Squares::kBit[to] & kLastRanks) {
        for (const int kind : {Queen, Knight, Rook, Bishop}) visit(Move(from, to, kind));
      } else {
        visit(Move(from, to));
      }
    };
    const Set victims = (pieces(side() ^ 1) & useful) | en_passant_;
    for_each_square(pawn_attacks(pawns, side()) & victims, [&](int to) {
      for_each_square(pawn_attacks(Squares::kBit[to], side() ^ 1) & pawns,
                      [&](int from) { add(from, to); });
    });
    for_each_square(forward(pawns, side()) & kLastRanks & useful & ~occupied(),
                    [&](int to) { add(to - pawn_step(), to); });
  }

  void quiet_pawn_moves(Set targets, auto& visit) const {
    const Set steps = forward(pieces(side(), Pawn), side()) & ~occupied() & ~kLastRanks;
    const Set leaps = forward(steps & Set{0xff} << (16 + 24 * side()), side()) & ~occupied();
    for_each_square(leaps & targets, [&](int to) { visit(Move(to - 2 * pawn_step(), to)); });
    for_each_square(steps & targets, [&](int to) { visit(Move(to - pawn_step(), to)); });
  }

  void castling_moves(auto& visit) const {
    const int king = king_of(side());
    for_each_square(castling_rooks_ & pieces(side()), [&](int rook) {
      const int step = rook > king ? 1 : -1;
      if (Squares::between(king, rook) & occupied() || is_attacked(king + step)) return;
      visit(Move(king, king + 2 * step));
    });
  }

  Set castling_rooks_ = kLastRanks & (Squares::column(0) | Squares::column(7));
  Set en_passant_ = 0;
  int idle_plies_ = 0;
};

}  // namespace reference::chess
