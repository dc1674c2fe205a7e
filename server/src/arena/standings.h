// From the stored results to ratings, and from ratings to each game's table.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "arena/arena.h"
#include "drydock/referee/ratings.h"

namespace drydock::server {

// Holds every pair's results, since reading a million games' worth takes longer than solving. An
// engine's id is its number in the ratings.
class RatingBook {
 public:
  explicit RatingBook(Sql& sql);

  void add(GameKind game, referee::Meeting meeting);
  // For a change of links or of the anchor.
  void mark_stale() { pages_[0].is_stale = pages_[1].is_stale = true; }
  // Solves each game that has changed, once for all its new results.
  void solve(Sql& sql);

  const referee::Ratings& of(GameKind game) const {
    return pages_[std::to_underlying(game)].ratings;
  }

 private:
  struct Page {
    referee::ResultsTable table;
    referee::Ratings ratings;
    bool is_stale = true;
  };

  std::array<Page, referee::kGameKinds.size()> pages_;
};

struct Standing {
  struct Gap {
    std::string name;
    double difference;
    double error95;
  };

  Entry engine;
  referee::Rating rating;
  std::optional<int> rank = {};
  // To the ranked engine below.
  std::optional<Gap> next = {};
};

struct Standings {
  Time made_at;
  // For each game: the anchor's group first, and the highest rating first in each group.
  std::map<GameKind, std::vector<Standing>> tables;
  std::unordered_map<Id, std::size_t> rows;

  // Null for an engine with no rating.
  const Standing* of(const Entry& engine) const;
};

Standings make_standings(const Moment& at, const RatingBook& ratings);

// Keeps each rating as today's, unless today has its ratings already.
void record_history(const Moment& at, const Standings& standings);

}  // namespace drydock::server
