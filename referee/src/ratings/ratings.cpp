#include "drydock/referee/ratings.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>

#include "ratings/group.h"

namespace drydock::referee {
namespace {

constexpr double kPointsPerUnit = 400 / std::numbers::ln10;
constexpr double kLooseGroupMean = 1000;
constexpr std::size_t kRecentPlayers = 300;

double win_chance(double difference) { return 1 / (1 + std::exp(-difference / kPointsPerUnit)); }

// The games that would give the same difference and the same margin.
Edge edge_of(const Link& link) {
  const double deviation = link.error95 / kDeviationsIn95;
  const double games = 1 / (deviation * deviation * information_of_game(link.difference));
  return {link.one, link.other, games, games * win_chance(link.difference)};
}

// The prior gives each player one drawn game, split evenly among its opponents.
std::vector<Edge> edges_of(const Results& results) {
  std::vector<double> opponents(results.last_played.size());
  for (const Meeting& meeting : results.meetings) {
    ++opponents[meeting.one];
    ++opponents[meeting.other];
  }
  std::vector<Edge> edges;
  edges.reserve(results.meetings.size() + results.links.size());
  for (const auto& [one, other, wins, draws, losses] : results.meetings) {
    const double drawn = draws + 1 / opponents[one] + 1 / opponents[other];
    edges.push_back({one, other, wins + drawn + losses, wins + drawn / 2});
  }
  edges.append_range(results.links | std::views::transform(edge_of));
  return edges;
}

std::vector<Need> needs_of(const Results& results) {
  struct Tally {
    double wins = 0;
    double losses = 0;
    double games = 0;
  };
  std::vector<Tally> tallies(results.last_played.size());
  const auto add = [&](PlayerIndex player, double wins, double draws, double losses) {
    tallies[player].wins += wins + draws / 2;
    tallies[player].losses += losses + draws / 2;
    tallies[player].games += wins + draws + losses;
  };
  for (const auto& [one, other, wins, draws, losses] : results.meetings) {
    add(one, wins, draws, losses);
    add(other, losses, draws, wins);
  }
  for (const auto [one, other, games, score] : results.links | std::views::transform(edge_of)) {
    add(one, score, 0, games - score);
    add(other, games - score, 0, score);
  }
  return tallies | std::views::transform([](const Tally& tally) {
           if (tally.games < kGamesToRank) return Need::Games;
           if (tally.wins < 1) return Need::Win;
           return tally.losses < 1 ? Need::Loss : Need::Nothing;
         }) |
         std::ranges::to<std::vector>();
}

// For each player, one that stands for its whole group.
std::vector<PlayerIndex> leaders_of(std::size_t players, const std::vector<Edge>& edges) {
  std::vector<PlayerIndex> leaders(players);
  std::ranges::iota(leaders, 0);
  const auto find = [&](PlayerIndex player) {
    while (leaders[player] != player) player = leaders[player] = leaders[leaders[player]];
    return player;
  };
  for (const Edge& edge : edges) leaders[find(edge.one)] = find(edge.other);
  for (PlayerIndex player = 0; player < players; ++player) leaders[player] = find(player);
  return leaders;
}

struct Members {
  std::vector<PlayerIndex> players;
  Group group;
};

// Groups and their members come in the order of last play, after the anchor. Without an anchor the
// first group is empty.
std::vector<Members> groups_of(const Results& results) {
  const std::size_t count = results.last_played.size();
  const std::vector<Edge> edges = edges_of(results);
  const std::vector<PlayerIndex> leaders = leaders_of(count, edges);
  std::vector<bool> is_rated(count);
  for (const Edge& edge : edges) is_rated[edge.one] = is_rated[edge.other] = true;
  if (results.anchor) is_rated[*results.anchor] = true;
  std::vector<PlayerIndex> order;
  for (PlayerIndex player = 0; player < count; ++player)
    if (is_rated[player]) order.push_back(player);
  std::ranges::stable_sort(order, std::greater(), [&](PlayerIndex player) {
    return std::pair(player == results.anchor, results.last_played[player]);
  });

  std::vector<Members> groups(results.anchor ? 0 : 1);
  std::vector<std::optional<std::size_t>> group_of(count);
  std::vector<std::uint32_t> place(count);
  std::size_t room = kRecentPlayers + (results.anchor ? 1 : 0);
  for (const PlayerIndex player : order) {
    auto& number = group_of[leaders[player]];
    if (!number) number = groups.size();
    if (number == groups.size()) groups.emplace_back();
    auto& [players, group] = groups[*number];
    place[player] = group.size++;
    players.push_back(player);
    if (room == 0) continue;
    --room;
    ++group.recent;
  }
  for (const auto& [one, other, games, score] : edges)
    groups[*group_of[leaders[one]]].group.edges.push_back({place[one], place[other], games, score});
  return groups;
}

}  // namespace

void ResultsTable::add(Meeting meeting) {
  if (meeting.one > meeting.other)
    meeting = {meeting.other, meeting.one, meeting.losses, meeting.draws, meeting.wins};
  const auto [entry, is_new] = index_of_pair_.try_emplace(
      std::uint64_t{meeting.one} << 32 | meeting.other, results.meetings.size());
  if (is_new) results.meetings.push_back({meeting.one, meeting.other});
  Meeting& sum = results.meetings[entry->second];
  sum.wins += meeting.wins;
  sum.draws += meeting.draws;
  sum.losses += meeting.losses;
}

double information_of_game(double difference) {
  const double chance = win_chance(difference);
  return chance * (1 - chance) / (kPointsPerUnit * kPointsPerUnit);
}

Ratings::Ratings(const Results& results)
    : ratings_(results.last_played.size()), rows_(ratings_.size()) {
  const std::vector<Need> needs = needs_of(results);
  for (const auto& [number, members] : std::views::enumerate(groups_of(results))) {
    const auto& [players, group] = members;
    if (players.empty()) continue;
    const bool is_loose = number != 0;
    const Eigen::VectorXd strengths = most_likely_strengths(group);
    const auto [covariance, lone_variance] = uncertainty_of(group, strengths, is_loose);
    const double origin =
        is_loose ? kLooseGroupMean - kPointsPerUnit * strengths.mean() : results.anchor_rate;
    const std::size_t first_row = covariances_.size();
    for (const auto [place, player] : std::views::enumerate(players)) {
      const double variance =
          place < group.recent ? covariance(place, place) : lone_variance[place];
      ratings_[player] = Rating{origin + kPointsPerUnit * strengths[place],
                                kDeviationsIn95 * kPointsPerUnit * std::sqrt(variance),
                                static_cast<std::size_t>(number),
                                player == results.anchor ? Need::Nothing : needs[player]};
      if (place >= group.recent) continue;
      rows_[player] = covariances_.size();
      std::vector<double>& row = covariances_.emplace_back(first_row);
      for (Eigen::Index other = 0; other <= place; ++other)
        row.push_back(kPointsPerUnit * kPointsPerUnit * covariance(place, other));
    }
  }
}

double Ratings::covariance(PlayerIndex one, PlayerIndex other) const {
  if (one == other) return std::pow(ratings_[one]->error95 / kDeviationsIn95, 2);
  if (!rows_[one] || !rows_[other]) return 0;
  const auto [column, row] = std::minmax(*rows_[one], *rows_[other]);
  return covariances_[row][column];
}

double Ratings::error95_between(PlayerIndex one, PlayerIndex other) const {
  const double variance =
      covariance(one, one) + covariance(other, other) - 2 * covariance(one, other);
  return kDeviationsIn95 * std::sqrt(std::max(0.0, variance));
}

}  // namespace drydock::referee
