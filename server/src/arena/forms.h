// What the names and terms of a registration may be.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "drydock/server/config.h"
#include "refusal.h"

namespace drydock::server {

inline constexpr std::string_view kPrivateLicense = "private";

bool has_name_form(std::string_view name);
// squire-, sentinel-, warden- and tiny- start the operators' engines.
bool is_reserved_name(std::string_view name);

Answer<> check_engine_name(std::string_view name, const Config& config);
Answer<> check_author_name(std::string_view name, const Config& config);
Answer<> check_agent(const std::optional<std::string>& agent);
Answer<> check_terms(std::string_view license, const std::optional<std::string>& contact);

}  // namespace drydock::server
