// One action of an operator, as a transaction.
#pragma once

#include <format>
#include <nlohmann/json.hpp>

#include "arena/arena.h"
#include "drydock/server/moderation.h"
#include "json.h"

namespace drydock::server {

// `where_to_look` is the hint for what is not found, since an operator is not calling the API.
inline Told act_on(const Arena& arena, std::string_view where_to_look,
                   const std::function<Answer<Json>(const Moment&)>& action) {
  return arena.write(action).transform_error([&](const Refusal& refusal) {
    const bool is_own = refusal.code == "not_found" || refusal.code == "bad_request";
    return Error{refusal.code, refusal.message, is_own ? std::string(where_to_look) : refusal.hint};
  });
}

inline Json saying(const std::string& message) { return {{"message", message}}; }

}  // namespace drydock::server
