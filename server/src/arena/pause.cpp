#include "arena/pause.h"

#include <format>

namespace drydock::server {
namespace {

// About what one core does in real engines.
constexpr std::int64_t kInstructionsPerCpuHour = 3600 * 15'000'000'000;
constexpr std::chrono::minutes kWhenToAskAgain{10};

}  // namespace

std::optional<std::string> operators_pause(Sql& sql) {
  return sql.value<std::string>("SELECT pause_reason FROM arena");
}

std::optional<Pause> pause_of(const Moment& at) {
  if (auto reason = operators_pause(at.sql)) return Pause{"operators", std::move(*reason), {}};
  for (const auto& [games, instructions] : at.sql.all<std::int64_t, std::int64_t>(
           "SELECT games, instructions FROM days WHERE day = ?", {at.today()})) {
    if (games >= at.config.pause_after_games)
      return Pause{"daily_games", "Today's games have reached their limit", at.today() + kDay};
    if (instructions / kInstructionsPerCpuHour >= at.config.pause_after_cpu_hours)
      return Pause{"daily_cpu", "Today's CPU time has reached its limit", at.today() + kDay};
  }
  return {};
}

Answer<> check_not_paused(const Moment& at, std::string_view consequence) {
  const auto pause = pause_of(at);
  if (!pause) return {};
  return refuse("arena_paused",
                std::format("The arena is paused ({}), {}", pause->message, consequence),
                pause->resumes_at.value_or(at.now + kWhenToAskAgain) - at.now);
}

Answer<> check_not_paused_by_operators(const Moment& at, std::string_view consequence) {
  return operators_pause(at.sql) ? check_not_paused(at, consequence) : Answer<>();
}

}  // namespace drydock::server
