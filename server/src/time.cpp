#include "drydock/server/time.h"

#include <format>
#include <sstream>

#include "words.h"

namespace drydock::server {

Time system_time() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

std::string iso_text(Time time) { return std::format("{:%FT%T}Z", time); }

std::string day_text(Time time) { return std::format("{:%F}", time); }

std::optional<Time> parse_time(std::string_view text) {
  std::string plain(text);
  // A plus sign that a query did not escape arrives as a space.
  std::ranges::replace(plain, ' ', '+');
  std::ranges::replace(plain, ',', '.');
  if (const std::size_t point = plain.find('.'); point != std::string::npos) {
    const std::size_t end = std::min(plain.find_first_not_of(kDigits, point + 1), plain.size());
    if (end > point + 4) plain.erase(point + 4, end - point - 4);
  }
  for (const char* format : {"%FT%TZ", "%FT%T%Ez", "%FT%T%z", "%FT%T", "%FT%RZ", "%FT%R%Ez", "%F",
                             "%Y%m%dT%H%M%SZ", "%Y%m%dT%H%M%S%z"}) {
    std::istringstream stream(plain);
    Time time;
    if (stream >> std::chrono::parse(format, time) && stream.rdbuf()->in_avail() == 0) return time;
  }
  return std::nullopt;
}

}  // namespace drydock::server
