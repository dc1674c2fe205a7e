// Real time, which the arena reads only through a TimeSource.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace drydock::server {

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;
using TimeSource = std::function<Time()>;

Time system_time();

inline constexpr std::chrono::days kDay{1};
// Days are UTC's.
inline Time start_of_day(Time time) { return std::chrono::floor<std::chrono::days>(time); }

// "2027-01-02T03:04:05.678Z", and "2027-01-02".
std::string iso_text(Time time);
std::string day_text(Time time);
// ISO 8601: a day, or a day and a time, which is UTC unless it has an offset.
std::optional<Time> parse_time(std::string_view text);

}  // namespace drydock::server
