// Moves in the order to try them.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "board.h"

namespace reference {

struct RankedMove {
  Move move;
  int rank;
};

// A list borrows the top of a stack that the whole search shares, so that a position with
// hundreds of drops needs neither an allocation nor a large frame.
class MoveList {
 public:
  using Stack = std::vector<RankedMove>;

  explicit MoveList(Stack& stack) : stack_(stack), begin_(stack.size()), ranked_end_(begin_) {}
  MoveList(const MoveList&) = delete;
  MoveList& operator=(const MoveList&) = delete;
  ~MoveList() { stack_.resize(begin_); }

  // Only moves ranked above 0 are sorted: the rest are many, and seldom matter.
  void add(Move move, int rank) {
    stack_.push_back({move, rank});
    if (rank <= 0) return;
    std::size_t place = ranked_end_++;
    stack_.back() = stack_[place];
    for (; place > begin_ && stack_[place - 1].rank < rank; --place) {
      stack_[place] = stack_[place - 1];
    }
    stack_[place] = {move, rank};
  }

  // Stops at the first move that `test` accepts. The test may make lists of its own.
  bool any_of(auto&& test) const {
    for (std::size_t index = begin_, end = stack_.size(); index < end; ++index) {
      if (test(RankedMove(stack_[index]))) return true;
    }
    return false;
  }

 private:
  Stack& stack_;
  std::size_t begin_;
  std::size_t ranked_end_;
};

}  // namespace reference
