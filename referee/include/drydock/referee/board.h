// A square board of either game, seen as it is drawn: the first side sits at the bottom.
#pragma once

#include <array>
#include <cstring>
#include <type_traits>

#include "drydock/referee/terms.h"

namespace drydock::referee {

// Columns count from the left and rows from the top, both from 0.
struct Square {
  int column = 0;
  int row = 0;

  bool operator==(const Square&) const = default;
};

template <typename Kind>
struct BasicPiece {
  Kind kind = Kind::None;
  Side side = Side::First;

  constexpr explicit operator bool() const { return kind != Kind::None; }
  constexpr bool belongs_to(Side owner) const { return kind != Kind::None && side == owner; }
  bool operator==(const BasicPiece&) const = default;
};

template <typename Kind, int Size>
class BasicBoard {
 public:
  using Piece = BasicPiece<Kind>;
  static constexpr int kSize = Size;
  static constexpr int kArea = Size * Size;

  // In reading order.
  static constexpr std::array<Square, kArea> kSquares = [] {
    std::array<Square, kArea> squares;
    for (int index = 0; index < kArea; ++index) squares[index] = {index % Size, index / Size};
    return squares;
  }();

  static constexpr bool contains(Square square) {
    return square.column >= 0 && square.column < Size && square.row >= 0 && square.row < Size;
  }

  // How many rows lie between a square and the edge that `side` moves toward.
  static constexpr int rows_ahead(Square square, Side side) {
    return side == Side::First ? square.row : Size - 1 - square.row;
  }

  constexpr Piece& operator[](Square square) { return cells_[square.row * Size + square.column]; }
  constexpr Piece operator[](Square square) const {
    return cells_[square.row * Size + square.column];
  }

  // Finding a repetition compares thousands of boards, so they are compared as bytes.
  bool operator==(const BasicBoard& other) const {
    static_assert(std::has_unique_object_representations_v<Piece>);
    return std::memcmp(cells_.data(), other.cells_.data(), sizeof cells_) == 0;
  }

 private:
  std::array<Piece, kArea> cells_{};
};

}  // namespace drydock::referee
