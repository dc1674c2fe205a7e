// The chess starter's board, moves and evaluation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "search.h"

namespace starter::chess {

// A piece is its kind times its side, and an empty square is 0.
enum Kind : std::uint8_t { None, Pawn, Knight, Bishop, Rook, Queen, King };
constexpr int kWhite = 1;
constexpr int kBlack = -1;
constexpr std::string_view kLetters = ".pnbrqk";
constexpr std::array kValues{0, 100, 320, 330, 500, 950, 0};

// A square is 16 * rank + file, so that any step off the board sets a bit of 0x88.
constexpr int kUp = 16;
constexpr bool on_board(int square) { return (square & 0x88) == 0; }
constexpr int file_of(int square) { return square & 7; }
constexpr int rank_of(int square, int side) {
  return side == kWhite ? square >> 4 : 7 - (square >> 4);
}
constexpr int next_square(int square) { return (square + 9) & ~8; }
constexpr int king_home(int side) { return side == kWhite ? 0x04 : 0x74; }

// From 0 in a corner to 6 in the middle.
constexpr int centrality(int square) {
  const int rank = rank_of(square, kWhite);
  return std::min(file_of(square), 7 - file_of(square)) + std::min(rank, 7 - rank);
}

inline int distance(int one, int other) {
  return std::abs(file_of(one) - file_of(other)) + std::abs((one >> 4) - (other >> 4));
}

constexpr std::array kLeaps{-33, -31, -18, -14, 14, 18, 31, 33};
constexpr std::array kRays{-16, -1, 1, 16, -17, -15, 15, 17};

constexpr std::span<const int> steps_of(int kind) {
  if (kind == Knight) return kLeaps;
  if (kind == Rook) return std::span(kRays).first(4);
  if (kind == Bishop) return std::span(kRays).last(4);
  return kRays;
}

constexpr bool slides(int kind) { return kind >= Bishop && kind <= Queen; }

// What a piece gains by standing on a square.
constexpr int placement_of(int kind, int square, int side) {
  const int rank = rank_of(square, side);
  switch (kind) {
    case Pawn:
      return rank + (centrality(square) == 6 ? 30 : 0) + (rank > 3 ? 3 * rank * rank - 35 : 0);
    case Knight: return 9 * centrality(square);
    case Bishop: return 4 * centrality(square) + (rank > 0 ? 15 : 0);
    case Rook: return 3 * centrality(file_of(square)) + (rank == 6 ? 20 : 0);
    default: return 0;
  }
}

class Position {
 public:
  static constexpr const char* kProtocol = "uci";
  static constexpr const char* kResignation = "0000";
  static constexpr bool kNoMoveLoses = false;
  static constexpr bool kPerpetualCheckLoses = false;
  static constexpr bool kCountsMateInPlies = false;

  struct Move {
    int from = 0;
    int to = 0;
    int promotion = None;

    bool operator==(const Move&) const = default;
  };

  Position() {
    constexpr std::array kBackRank{Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook};
    for (int file = 0; file < 8; ++file) {
      put(0x00 + file, kWhite * kBackRank[file]);
      put(0x10 + file, kWhite * Pawn);
      put(0x60 + file, kBlack * Pawn);
      put(0x70 + file, kBlack * kBackRank[file]);
    }
    moved_ = {};
  }

  // From the fields of a FEN. The two counters are not used.
  static std::optional<Position> read(std::span<const std::string> fields) {
    Position position;
    if (fields.size() < 4 || !position.read_board(fields[0])) return std::nullopt;
    position.side_ = fields[1] == "b" ? kBlack : kWhite;
    position.moved_.fill(0xff);
    for (const char right : fields[2]) position.allow_castling(right);
    if (fields[3].size() == 2) position.en_passant_ = parse(fields[3] + fields[3]).to;
    return position;
  }

  static Move parse(std::string_view text) {
    const auto square = [&](int at) {
      return (kUp * (text[at + 1] - '1') + text[at] - 'a') & 0x77;
    };
    const std::size_t kind = text.size() > 4 ? kLetters.find(text[4]) : 0;
    return {square(0), square(2), kind < King ? static_cast<int>(kind) : 0};
  }

  static std::string spell(Move move) {
    std::string text;
    for (const int square : {move.from, move.to}) {
      text += {"abcdefgh"[file_of(square)], "12345678"[rank_of(square, kWhite)]};
    }
    return move.promotion ? text + kLetters[move.promotion] : text;
  }

  std::vector<Move> moves() const {
    std::vector<Move> moves;
    moves.reserve(64);
    for (int from = 0; from < 128; from = next_square(from)) {
      if (own(from) == Pawn) add_pawn_moves(from, moves);
      if (own(from) > Pawn) add_piece_moves(from, moves);
    }
    add_castling(moves);
    return moves;
  }

  std::optional<Position> after(Move move) const {
    const auto [from, to, promotion] = move;
    const int kind = own(from);
    Position next = *this;
    next.put(from, None);
    next.put(to, side_ * (promotion ? promotion : kind));
    if (kind == Pawn && to == en_passant_) next.put(to - side_ * kUp, None);
    if (kind == King && std::abs(to - from) == 2) {
      next.put(to > from ? from + 3 : from - 4, None);
      next.put((from + to) / 2, side_ * Rook);
    }
    if (next.in_check()) return std::nullopt;
    next.en_passant_ = kind == Pawn && std::abs(to - from) == 2 * kUp ? (from + to) / 2 : -1;
    next.side_ = -side_;
    return next;
  }

  int side() const { return side_; }
  int piece_on(int square) const { return board_[square]; }
  int king_of(int side) const { return side == kWhite ? white_king_ : black_king_; }
  bool in_check() const { return is_attacked(king_of(side_)); }

  std::uint64_t key() const { return hash_of(board_) + side_; }

  // The most valuable victim first, taken by the least valuable piece.
  int gain(Move move) const {
    const int won = kValues[std::abs(own(move.to))] + kValues[move.promotion];
    return won > 0 ? won - own(move.from) : 0;
  }

  int evaluate() const {
    int material = 0;
    int officers = 0;
    int placement = 0;
    for (int square = 0; square < 128; square = next_square(square)) {
      const int kind = std::abs(own(square));
      if (kind == None) continue;
      const int sign = own(square) > 0 ? 1 : -1;
      material += sign * kValues[kind];
      placement += sign * placement_of(kind, square, sign * side_);
      if (kind != Pawn) officers += kValues[kind];
    }
    const int ours = king_of(side_);
    const int theirs = king_of(-side_);
    if (officers > 2600) {
      return material + placement + shelter_of(ours, side_) - shelter_of(theirs, -side_);
    }
    // In the endgame kings come out, and the stronger side's king helps to mate.
    const int lead = std::clamp(material / 300, -1, 1);
    return material + placement + 12 * (centrality(ours) - centrality(theirs)) +
           lead * 10 * (14 - distance(ours, theirs));
  }

 private:
  bool read_board(std::string_view text) {
    board_ = {};
    int square = 0x70;
    for (const char letter : text) {
      const std::size_t kind = kLetters.find(static_cast<char>(letter | 0x20));
      const bool on_edge = square < 0x10 || square >= 0x70;
      if (letter == '/' && (square & 15) == 8) {
        square -= kUp + 8;
      } else if (letter >= '1' && letter <= '8') {
        square += letter - '0';
      } else if (kind > King || square < 0 || square > 0x77 || (kind == Pawn && on_edge)) {
        return false;
      } else {
        put(square++, static_cast<int>(kind) * (letter < 'a' ? kWhite : kBlack));
      }
    }
    return square == 8 && board_[white_king_] == King && board_[black_king_] == -King;
  }

  void allow_castling(char right) {
    const int side = right < 'a' ? kWhite : kBlack;
    const int king = king_home(side);
    const int rook = right == 'K' || right == 'k' ? king + 3 : king - 4;
    if (right == '-' || board_[king] != side * King || board_[rook] != side * Rook) return;
    moved_[king >> 4] &= ~(1U << file_of(king) | 1U << file_of(rook));
  }

  // A king is safest at home near a corner, behind its pawns.
  int shelter_of(int king, int side) const {
    int shelter = -12 * centrality(king) - 25 * rank_of(king, side);
    for (const int step : {kUp - 1, kUp, kUp + 1}) {
      const int square = king + side * step;
      if (on_board(square) && board_[square] == side * Pawn) shelter += 10;
    }
    return shelter;
  }

  // The kind of piece on a square, negative when it is the opponent's.
  int own(int square) const { return board_[square] * side_; }

  void put(int square, int piece) {
    board_[square] = static_cast<std::int8_t>(piece);
    moved_[square >> 4] |= 1U << file_of(square);
    if (std::abs(piece) == King) (piece > 0 ? white_king_ : black_king_) = square;
  }

  bool has_moved(int square) const { return (moved_[square >> 4] & 1U << file_of(square)) != 0; }

  // By the side that is not to move.
  bool is_attacked(int target) const {
    const auto enemy_on = [&](int square) { return on_board(square) ? -own(square) : 0; };
    for (const int kind : {Knight, Bishop, Rook, King}) {
      for (const int step : steps_of(kind)) {
        int square = target + step;
        while (slides(kind) && on_board(square) && !board_[square]) square += step;
        if (enemy_on(square) == kind || (slides(kind) && enemy_on(square) == Queen)) return true;
      }
    }
    const int ahead = target + side_ * kUp;
    return enemy_on(ahead - 1) == Pawn || enemy_on(ahead + 1) == Pawn;
  }

  void add_piece_moves(int from, std::vector<Move>& moves) const {
    for (const int step : steps_of(own(from))) {
      for (int to = from + step; on_board(to) && own(to) <= 0; to += step) {
        moves.push_back({from, to});
        if (board_[to] || !slides(own(from))) break;
      }
    }
  }

  void add_pawn_moves(int from, std::vector<Move>& moves) const {
    const auto add = [&](int to) {
      if (rank_of(to, side_) < 7) {
        moves.push_back({from, to});
      } else {
        for (const int kind : {Queen, Rook, Bishop, Knight}) moves.push_back({from, to, kind});
      }
    };
    const int ahead = from + side_ * kUp;
    for (const int to : {ahead - 1, ahead + 1}) {
      if (on_board(to) && (own(to) < 0 || to == en_passant_)) add(to);
    }
    if (board_[ahead]) return;
    add(ahead);
    if (rank_of(from, side_) == 1 && !board_[ahead + side_ * kUp]) add(ahead + side_ * kUp);
  }

  void add_castling(std::vector<Move>& moves) const {
    const int king = king_home(side_);
    for (const auto& [step, rook] : {std::pair{1, king + 3}, std::pair{-1, king - 4}}) {
      if (has_moved(king) || has_moved(rook)) continue;
      int square = king + step;
      while (!board_[square]) square += step;
      if (square == rook && !is_attacked(king) && !is_attacked(king + step)) {
        moves.push_back({king, king + 2 * step});
      }
    }
  }

  std::array<std::int8_t, 128> board_{};
  // A bit for each square that a piece has left or reached, which decides who may castle.
  std::array<std::uint8_t, 8> moved_{};
  int side_ = kWhite;
  int white_king_ = 0;
  int black_king_ = 0;
  int en_passant_ = -1;
};

}  // namespace starter::chess
