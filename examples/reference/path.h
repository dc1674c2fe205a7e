// The positions of the game and of the line being searched, for the rules on repetition.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "../search.h"

namespace reference {

using starter::Visit;

enum class Repetition : std::uint8_t { None, Plain, ByTheirChecks, ByOurChecks };

class Path {
 public:
  explicit Path(std::vector<Visit> game) : visits_(std::move(game)) {
    for (const Visit visit : visits_) ++tally(visit);
  }

  // The plies played to reach the position that comes next.
  int plies() const { return static_cast<int>(visits_.size()); }

  void push(Visit visit) {
    visits_.push_back(visit);
    ++tally(visit);
  }

  void pop() {
    --tally(visits_.back());
    visits_.pop_back();
  }

  // As the side to move in `next` sees it.
  Repetition repetition(Visit next) {
    if (tally(next) == 0) return Repetition::None;
    bool they_check = true;
    bool we_check = true;
    for (int ply = plies() - 2; ply >= 0; ply -= 2) {
      they_check = they_check && visits_[ply].in_check;
      we_check = we_check && visits_[ply + 1].in_check;
      if (visits_[ply].key != next.key) continue;
      if (they_check) return Repetition::ByTheirChecks;
      return we_check ? Repetition::ByOurChecks : Repetition::Plain;
    }
    return Repetition::None;
  }

  // How often the move that leads to `next` has been played before. The same move of the same
  // piece changes a key by the same bits, wherever the other pieces stand.
  int times_played(std::uint64_t next) const {
    const std::uint64_t change = visits_.back().key ^ next;
    int times = 0;
    for (int ply = plies() - 2; ply > 0; ply -= 2) {
      if ((visits_[ply - 1].key ^ visits_[ply].key) == change) ++times;
    }
    return times;
  }

 private:
  std::uint16_t& tally(Visit visit) { return tallies_[visit.key % tallies_.size()]; }

  std::vector<Visit> visits_;
  // Visits by the low bits of their keys: most positions are seen to be new without a scan.
  std::array<std::uint16_t, 4096> tallies_{};
};

}  // namespace reference
