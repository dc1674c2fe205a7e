// Shogi on bitboards, with the starter's kinds of piece and ways of moving.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "../shogi.h"
#include "board.h"

namespace reference::shogi {

using enum starter::shogi::Kind;
using starter::shogi::kPromoted;
using starter::shogi::kTraits;
using Squares = Grid<9>;
using Set = Squares::Set;

constexpr int kHorse = Bishop + kPromoted;
constexpr int kDragon = Rook + kPromoted;
constexpr int kKindCount = kDragon + 1;

// By side, kind and square: the squares that a piece reaches without sliding.
inline const auto kSteps = [] {
  std::array<std::array<Squares::Map<Set>, kKindCount>, 2> steps{};
  for (int kind = Pawn; kind < kKindCount; ++kind) {
    for (std::size_t index = 0; index < starter::shogi::kSteps.size(); ++index) {
      if (!(kTraits[kind].steps & 1U << index)) continue;
      for (int square = 0; square < Squares::kSquares; ++square) {
        steps[0][kind][square] |= Squares::ray(square, starter::shogi::kSteps[index], 1);
        steps[1][kind][square] |= Squares::ray(square, -starter::shogi::kSteps[index], 1);
      }
    }
  }
  return steps;
}();

// By side: its farthest 0, 1, 2 and 3 rows.
constexpr std::array kFarRows{
    std::array{Set{0}, Squares::rows(0, 0), Squares::rows(0, 1), Squares::rows(0, 2)},
    std::array{Set{0}, Squares::rows(8, 8), Squares::rows(7, 8), Squares::rows(6, 8)},
};

constexpr std::array kValues{0, 90,  280, 330, 480, 780,  930, 560,
                             0, 530, 520, 530, 550, 1030, 1250};
constexpr std::array kValuesInHand{0, 100, 320, 370, 550, 890, 1050, 630};

class Position : public Board<9, kKindCount, King> {
 public:
  using Starter = starter::shogi::Position;
  static constexpr const char* kProtocol = Starter::kProtocol;
  static constexpr const char* kResignation = Starter::kResignation;
  // A captured piece counts twice: one side loses it, and the other has it in hand.
  static constexpr auto kSwing = [] {
    auto swing = kValues;
    for (int kind = Pawn; kind < kKinds; ++kind) swing[kind] += kValuesInHand[kind % kPromoted];
    swing[King] = 10'000;
    return swing;
  }();

  Position() {
    const auto put_pair = [&](int square, int kind) {
      put(square, 1, kind);
      put(80 - square, 0, kind);
    };
    int column = 0;
    for (const int kind : {Lance, Knight, Silver, Gold, King, Gold, Silver, Knight, Lance}) {
      put_pair(column, kind);
      put_pair(18 + column++, Pawn);
    }
    put_pair(10, Rook);
    put_pair(16, Bishop);
  }

  // The text does not name the piece that is promoted, so `kPromoted` stands for any.
  static Move parse(std::string_view text) {
    const auto [from, to, promotes, dropped] = Starter::parse(text);
    if (dropped) return {kHand, Squares::from_starter(to), dropped};
    return {Squares::from_starter(from), Squares::from_starter(to), promotes ? kPromoted : 0};
  }

  static std::string spell(Move move) {
    const int to = Squares::to_starter(move.to);
    if (move.from == kHand) return Starter::spell({.to = to, .dropped = move.becomes});
    return Starter::spell({Squares::to_starter(move.from), to, move.becomes != None});
  }

  static Set attacks(int kind, int side, int square, Set occupied) {
    const Set steps = kSteps[side][kind][square];
    switch (kind) {
      case Lance: return Squares::slide(square, Along, occupied) & ahead_of(square, side);
      case Bishop:
      case kHorse: return steps | Squares::diagonal(square, occupied);
      case Rook:
      case kDragon: return steps | Squares::straight(square, occupied);
      default: return steps;
    }
  }

  Set attackers(int square, int side, Set occupied) const {
    const auto& steps = kSteps[side ^ 1];
    Set found = steps[Knight][square] & pieces(side, Knight);
    for_each_square(steps[King][square] & pieces(side),
                    [&](int from) { found |= steps[kind_on(from)][square] & Squares::kBit[from]; });
    const Set rooks = (of_kind(Rook) | of_kind(kDragon)) & pieces(side);
    const Set bishops = (of_kind(Bishop) | of_kind(kHorse)) & pieces(side);
    const auto add_sliders = [&](Axis axis, Set sliders) {
      const auto& [below, above] = Squares::kLines[square][axis];
      if ((below | above) & sliders) found |= Squares::slide(square, axis, occupied) & sliders;
    };
    add_sliders(Across, rooks);
    add_sliders(Along, rooks | (pieces(side, Lance) & ahead_of(square, side ^ 1)));
    add_sliders(Rising, bishops);
    add_sliders(Falling, bishops);
    return found;
  }

  // Some of the moves may be illegal. Pawns, bishops and rooks promote whenever they can.
  void for_each_move(Scope scope, auto&& visit) const {
    const Set useful = useful_squares();
    const Set zone = kFarRows[side()][3];
    const Set wanted = scope == Scope::Noisy ? pieces(side() ^ 1) : ~occupied();
    const Set pawn_wanted = wanted ^ (zone & ~occupied());
    for (int kind = Pawn; kind < kKinds; ++kind) {
      const Set movers = pieces(side(), kind);
      if (!movers) continue;
      Set targets = kind == Pawn ? pawn_wanted : wanted;
      if (kind != King) targets &= useful;
      if (scope == Scope::Checks) {
        targets &=
            checking_squares(kind <= Rook ? kind + kPromoted : kind) | checking_squares(kind);
      }
      for_each_square(movers, [&](int from) { piece_moves(from, targets, visit); });
    }
    if (scope != Scope::Noisy) drops(scope, useful & kBoard & ~occupied(), visit);
  }

  std::optional<Position> after(Move move) const {
    std::optional<Position> next = *this;
    if (!next->play(move)) next.reset();
    return next;
  }

  Position after_passing() const {
    Position next = *this;
    next.end_turn(0);
    return next;
  }

  static bool may_pass() { return true; }
  static bool is_drawn() { return false; }
  int in_hand(int side, int kind) const { return hands_[side][kind]; }

 private:
  static constexpr Set kBoard = Squares::rows(0, 8);

  static Set ahead_of(int square, int side) {
    const auto& line = Squares::kLines[square][Along];
    return side == 0 ? line.below : line.above;
  }

  // Where a piece could never move again.
  Set dead_ends(int kind) const {
    return kind > Knight ? 0 : kFarRows[side()][kind == Knight ? 2 : 1];
  }

  // False when the move was illegal.
  bool play(Move move) {
    const bool is_drop = move.from == kHand;
    if (is_drop) change_hand(move.becomes, -1);
    if (move.becomes == kPromoted) move = {move.from, move.to, kind_on(move.from) + kPromoted};
    if (kind_on(move.to)) change_hand(kind_on(move.to) % kPromoted, 1);
    move_piece(move);
    const bool may_expose = !is_drop || in_check();
    if (may_expose && attackers(king_of(side()), side() ^ 1, occupied())) return false;
    end_turn(attackers(king_of(side() ^ 1), side(), occupied()));
    // A dropped pawn may check, but not mate.
    return !is_drop || move.becomes != Pawn || !in_check() || can_move();
  }

  bool can_move() const {
    bool found = false;
    for (const Scope scope : {Scope::Noisy, Scope::Quiet}) {
      for_each_move(scope, [&](Move move) { found = found || after(move).has_value(); });
    }
    return found;
  }

  // The key has one fact for a first pawn in hand, another for a second, and so on.
  void change_hand(int kind, int change) {
    std::uint8_t& held = hands_[side()][kind];
    toggle_fact(kOwnFacts + 32 * (2 * kind + side()) + held + (change > 0 ? 1 : 0));
    held = static_cast<std::uint8_t>(held + change);
  }

  void piece_moves(int from, Set targets, auto& visit) const {
    const int kind = kind_on(from);
    Set reach = attacks(kind, side(), from, occupied()) & targets;
    if (!reach) return;
    if (kind <= Rook) {
      const Set zone = kFarRows[side()][3];
      const Set promoting = Squares::kBit[from] & zone ? reach : reach & zone;
      for_each_square(promoting, [&](int to) { visit(Move(from, to, kind + kPromoted)); });
      reach &= ~(kind == Pawn || kind >= Bishop ? promoting : dead_ends(kind));
    }
    for_each_square(reach, [&](int to) { visit(Move(from, to)); });
  }

  void drops(Scope scope, Set empty, auto& visit) const {
    for (int kind = Pawn; kind <= Gold; ++kind) {
      if (in_hand(side(), kind) == 0) continue;
      Set targets = empty & ~dead_ends(kind);
      if (scope == Scope::Checks) targets &= checking_squares(kind);
      if (kind == Pawn) {
        for_each_square(pieces(side(), Pawn), [&](int pawn) { targets &= ~Squares::column(pawn); });
      }
      for_each_square(targets, [&](int to) { visit(Move(kHand, to, kind)); });
    }
  }

  std::array<std::array<std::uint8_t, King>, 2> hands_{};
};

}  // namespace reference::shogi
