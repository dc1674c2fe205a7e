#pragma once

#include <optional>
#include <string>

#include "arena/arena.h"

namespace drydock::server {

struct Pause {
  // operators, daily_games or daily_cpu.
  std::string_view code;
  std::string message;
  // Unknown when the operators paused it.
  std::optional<Time> resumes_at;
};

// Their reason.
std::optional<std::string> operators_pause(Sql& sql);
std::optional<Pause> pause_of(const Moment& at);
// `consequence` follows the reason in the message.
Answer<> check_not_paused(const Moment& at, std::string_view consequence);
// The automatic pauses ration official games, which must not use up the visitors' share.
Answer<> check_not_paused_by_operators(const Moment& at, std::string_view consequence);

}  // namespace drydock::server
