#include "rating_table.h"

#include <algorithm>
#include <format>

#include "drydock/referee/text.h"

namespace drydock::cli {

Json show_ratings(const Console& console, const std::vector<std::string>& names,
                  const referee::Results& results) {
  struct Line {
    std::string_view name;
    referee::Rating rating;
    std::uint64_t wins = 0;
    std::uint64_t draws = 0;
    std::uint64_t losses = 0;
  };
  const referee::Ratings ratings(results);
  std::vector<Line> lines;
  std::size_t width = 6;
  for (const std::string& name : names) {
    lines.push_back({name, ratings.of(lines.size()).value()});
    width = std::max(width, referee::printable(name).size());
  }
  for (const auto& [one, other, wins, draws, losses] : results.meetings) {
    lines[one].wins += wins;
    lines[other].losses += wins;
    lines[one].draws += draws;
    lines[other].draws += draws;
    lines[one].losses += losses;
    lines[other].wins += losses;
  }
  std::ranges::sort(lines, {}, [](const Line& line) {
    return std::tuple(line.rating.group, -line.rating.rate, line.name);
  });

  console.line(console.styled(Style::Bold, std::format("{:{}} {:>7} {:>6} {:>8} {:>7}", "Engine",
                                                       width, "Rating", "±", "Games", "Score")));
  Json rows = Json::array();
  for (const auto& [name, rating, wins, draws, losses] : lines) {
    const std::uint64_t games = wins + draws + losses;
    const bool is_provisional = rating.need != referee::Need::Nothing;
    if (!rows.empty() && rows.back()["group"] != rating.group)
      console.line(console.styled(
          Style::Faint, "No games connect these to those above, and their mean is 1000:"));
    console.line(
        std::format("{:{}} {:6.0f}{} {:6.0f} {:8} {:6.1f}%", referee::printable(name), width,
                    rating.rate, is_provisional ? '?' : ' ', rating.error95, games,
                    50 * static_cast<double>(2 * wins + draws) / static_cast<double>(games)));
    rows.push_back({{"name", name},
                    {"rate", rating.rate},
                    {"error95", rating.error95},
                    {"provisional", is_provisional},
                    {"group", rating.group},
                    {"games", games},
                    {"wins", wins},
                    {"draws", draws},
                    {"losses", losses}});
  }
  return rows;
}

}  // namespace drydock::cli
