// The shogi starter's board, moves and evaluation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "search.h"

namespace starter::shogi {

// A piece is its kind times its side, and an empty square is 0. Promotion adds `kPromoted`.
enum Kind : std::uint8_t { None, Pawn, Lance, Knight, Silver, Bishop, Rook, Gold, King };
constexpr int kPromoted = 8;
constexpr int kSente = 1;
constexpr int kGote = -1;
constexpr std::string_view kLetters = ".PLNSBRGK";

// A square is 16 * row + column, counted from the top left, so a step never wraps around the board.
constexpr int kUp = -16;
constexpr int kEnd = 9 * 16;
constexpr int column_of(int square) { return square & 15; }
constexpr int row_of(int square) { return square >> 4; }
constexpr bool on_board(int square) {
  return square >= 0 && square < kEnd && column_of(square) < 9;
}
constexpr int next_square(int square) { return square + (column_of(square) == 8 ? 8 : 1); }

// In king's moves.
inline int distance(int one, int other) {
  return std::max(std::abs(column_of(one) - column_of(other)),
                  std::abs(row_of(one) - row_of(other)));
}

// As Sente sees them: forward, the two forward diagonals, sideways, back, the two back diagonals,
// and the knight's leaps.
constexpr std::array kSteps{-16, -17, -15, -1, 1, 16, 15, 17, -33, -31};

struct Traits {
  int value;
  // A bit for each of `kSteps`, the first being the lowest.
  unsigned steps;
  unsigned slides;
};

constexpr unsigned kAsGold = 0b00111111;
constexpr unsigned kLines = 0b00111001;
constexpr unsigned kDiagonals = 0b11000110;
constexpr auto kTraits = std::to_array<Traits>({
    {0, 0, 0},                    // None
    {100, 1, 0},                  // Pawn
    {300, 0, 1},                  // Lance
    {350, 0b1100000000, 0},       // Knight
    {500, kDiagonals | 1U, 0},    // Silver
    {800, 0, kDiagonals},         // Bishop
    {950, 0, kLines},             // Rook
    {560, kAsGold, 0},            // Gold
    {0, kLines | kDiagonals, 0},  // King
    {520, kAsGold, 0},            // Promoted pawn
    {520, kAsGold, 0},            // Promoted lance
    {530, kAsGold, 0},            // Promoted knight
    {550, kAsGold, 0},            // Promoted silver
    {1050, kLines, kDiagonals},   // Horse
    {1250, kDiagonals, kLines},   // Dragon
});

class Position {
 public:
  static constexpr const char* kProtocol = "usi";
  static constexpr const char* kResignation = "resign";
  static constexpr bool kNoMoveLoses = true;
  static constexpr bool kPerpetualCheckLoses = true;
  static constexpr bool kCountsMateInPlies = true;

  struct Move {
    int from = 0;
    int to = 0;
    bool promotes = false;
    // A drop has no use for `from`.
    int dropped = None;

    bool operator==(const Move&) const = default;
  };

  Position() {
    // Gote's pieces are Sente's, turned about the middle of the board.
    const auto put_pair = [&](int square, int kind) {
      put(square, kSente * kind);
      put(0x88 - square, kGote * kind);
    };
    constexpr std::array kBackRow{Lance, Knight, Silver, Gold, King, Gold, Silver, Knight, Lance};
    for (int column = 0; column < 9; ++column) {
      put_pair(0x60 + column, Pawn);
      put_pair(0x80 + column, kBackRow[column]);
    }
    put_pair(0x71, Bishop);
    put_pair(0x77, Rook);
  }

  // From the fields of an SFEN. The move number is not used.
  static std::optional<Position> read(std::span<const std::string> fields) {
    Position position;
    if (fields.size() < 3 || !position.read_board(fields[0]) || !position.read_hands(fields[2])) {
      return std::nullopt;
    }
    position.side_ = fields[1] == "w" ? kGote : kSente;
    return position;
  }

  static Move parse(std::string_view text) {
    const auto square = [&](int at) {
      return 16 * std::clamp(text[at + 1] - 'a', 0, 8) + std::clamp('9' - text[at], 0, 8);
    };
    if (!kLetters.substr(0, King).contains(text[0]))
      return {square(0), square(2), text.ends_with('+')};
    return {.to = square(2), .dropped = static_cast<int>(kLetters.find(text[0]))};
  }

  static std::string spell(Move move) {
    const auto name = [](int square) {
      return std::string{"987654321"[column_of(square)], "abcdefghi"[row_of(square)]};
    };
    if (move.dropped) return kLetters[move.dropped] + ("*" + name(move.to));
    return name(move.from) + name(move.to) + (move.promotes ? "+" : "");
  }

  std::vector<Move> moves() const {
    std::vector<Move> moves;
    moves.reserve(128);
    std::array<bool, 9> has_pawn{};
    for (int from = 0; from < kEnd; from = next_square(from)) {
      if (own(from) > 0) add_piece_moves(from, moves);
      if (own(from) == Pawn) has_pawn[column_of(from)] = true;
    }
    for (int kind = Pawn; kind <= Gold; ++kind) {
      if (hands_[seat(side_)][kind] == 0) continue;
      for (int to = 0; to < kEnd; to = next_square(to)) {
        if (board_[to] || is_stranded(kind, to)) continue;
        if (kind != Pawn || !has_pawn[column_of(to)]) moves.push_back({.to = to, .dropped = kind});
      }
    }
    return moves;
  }

  std::optional<Position> after(Move move) const {
    Position next = *this;
    auto& hand = next.hands_[seat(side_)];
    if (move.dropped) {
      --hand[move.dropped];
      next.put(move.to, side_ * move.dropped);
    } else {
      if (own(move.to) < 0) ++hand[-own(move.to) % kPromoted];
      next.put(move.from, None);
      next.put(move.to, side_ * (own(move.from) + (move.promotes ? kPromoted : 0)));
    }
    if (next.in_check()) return std::nullopt;
    next.side_ = -side_;
    // A dropped pawn may check, but not mate.
    const bool pawn_checks = move.dropped == Pawn && move.to + side_ * kUp == kings_[seat(-side_)];
    if (pawn_checks && !next.can_move()) return std::nullopt;
    return next;
  }

  // Looks from the king back along each way that an enemy could come.
  bool in_check() const {
    const int king = kings_[seat(side_)];
    for (unsigned index = 0; index < kSteps.size(); ++index) {
      const int step = side_ * kSteps[index];
      int square = king + step;
      while (index < 8 && on_board(square) && !board_[square]) square += step;
      if (!on_board(square) || own(square) >= 0) continue;
      const Traits& enemy = kTraits[-own(square)];
      if ((enemy.slides | (square == king + step ? enemy.steps : 0)) & 1U << index) return true;
    }
    return false;
  }

  std::uint64_t key() const { return hash_of(board_) + 3 * hash_of(hands_) + side_; }

  // The most valuable victim first, taken by the least valuable piece.
  int gain(Move move) const {
    if (!board_[move.to]) return 0;
    return kTraits[-own(move.to)].value - kTraits[own(move.from)].value / 16 +
           (move.promotes ? 50 : 0);
  }

  int evaluate() const {
    int score = 0;
    for (int square = 0; square < kEnd; square = next_square(square)) {
      if (own(square) > 0) score += worth_of(own(square), square, side_);
      if (own(square) < 0) score -= worth_of(-own(square), square, -side_);
    }
    // A piece in hand can go anywhere, so it is worth a little more.
    for (int kind = Pawn; kind <= Gold; ++kind) {
      const int lead = hands_[seat(side_)][kind] - hands_[seat(-side_)][kind];
      score += lead * (kTraits[kind].value + kTraits[kind].value / 8);
    }
    return score;
  }

 private:
  static int seat(int side) { return side == kSente ? 0 : 1; }
  static int rows_ahead(int square, int side) {
    return side == kSente ? row_of(square) : 8 - row_of(square);
  }

  // Sente's letters are capitals. What is no piece's letter gives 0.
  static int piece_of(char letter) {
    const std::size_t kind = kLetters.find(static_cast<char>(letter & ~0x20));
    return kind > King ? 0 : static_cast<int>(kind) * (letter < 'a' ? kSente : kGote);
  }

  bool read_board(std::string_view text) {
    board_ = {};
    int square = 0;
    bool promoted = false;
    for (const char letter : text) {
      const int piece = piece_of(letter);
      if (letter == '/' && column_of(square) == 9) {
        square += 16 - 9;
      } else if (letter >= '1' && letter <= '9') {
        square += letter - '0';
      } else if (piece && on_board(square) && (!promoted || std::abs(piece) <= Rook)) {
        put(square++, promoted ? piece + (piece > 0 ? kPromoted : -kPromoted) : piece);
      } else if (letter != '+') {
        return false;
      }
      promoted = letter == '+';
    }
    return square == 0x89 && board_[kings_[0]] == King && board_[kings_[1]] == -King;
  }

  bool read_hands(std::string_view text) {
    int count = 0;
    for (const char letter : text) {
      const int piece = piece_of(letter);
      if (letter >= '0' && letter <= '9') {
        count = 10 * count + letter - '0';
        if (count > 18) return false;
      } else if (piece && std::abs(piece) < King) {
        hands_[piece > 0 ? 0 : 1][std::abs(piece)] = static_cast<std::int8_t>(std::max(count, 1));
        count = 0;
      } else {
        return text == "-";
      }
    }
    return true;
  }

  // The king hides in a corner, and generals either guard it or close in on the other.
  int worth_of(int kind, int square, int side) const {
    const int value = kTraits[kind].value;
    const int ahead = rows_ahead(square, side);
    const int aside = std::abs(column_of(square) - 4);
    if (kind == King) return 20 * std::min(ahead, 7) + 25 * std::min(aside, 3);
    if (kind == Pawn) return value + (aside == 4 ? 0 : 5 * (6 - ahead));
    if (kind <= Rook && kind != Silver) return value;
    constexpr std::array kGuard{0, 50, 35, 10, 0, 0, 0, 0, 0};
    constexpr std::array kAttack{0, 130, 130, 70, 40, 25, 12, 0, 0};
    return value + kGuard[distance(square, kings_[seat(side)])] +
           kAttack[distance(square, kings_[seat(-side)])];
  }

  // The kind of piece on a square, negative when it is the opponent's.
  int own(int square) const { return board_[square] * side_; }

  void put(int square, int piece) {
    board_[square] = static_cast<std::int8_t>(piece);
    if (std::abs(piece) == King) kings_[seat(piece / King)] = square;
  }

  // No piece may go where it could never move again.
  bool is_stranded(int kind, int square) const {
    return kind <= Knight && rows_ahead(square, side_) < (kind == Knight ? 2 : 1);
  }

  bool can_move() const {
    return std::ranges::any_of(moves(), [&](Move move) { return after(move).has_value(); });
  }

  void add_piece_moves(int from, std::vector<Move>& moves) const {
    const int kind = own(from);
    const Traits& traits = kTraits[kind];
    for (unsigned index = 0; index < kSteps.size(); ++index) {
      if (!((traits.steps | traits.slides) & 1U << index)) continue;
      const int step = side_ * kSteps[index];
      for (int to = from + step; on_board(to) && own(to) <= 0; to += step) {
        const bool in_zone = std::min(rows_ahead(from, side_), rows_ahead(to, side_)) < 3;
        if (in_zone && kind <= Rook) moves.push_back({from, to, true});
        if (!is_stranded(kind, to)) moves.push_back({from, to});
        if (board_[to] || !(traits.slides & 1U << index)) break;
      }
    }
  }

  std::array<std::int8_t, kEnd> board_{};
  std::array<std::array<std::int8_t, King>, 2> hands_{};
  std::array<int, 2> kings_{};
  int side_ = kSente;
};

}  // namespace starter::shogi
