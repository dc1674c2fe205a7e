// ASCII text, as names, headers and addresses are made of.
#pragma once

#include <algorithm>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace drydock::server {

inline constexpr std::string_view kDigits = "0123456789";
inline constexpr std::string_view kLowerCase = "abcdefghijklmnopqrstuvwxyz";
inline constexpr std::string_view kUpperCase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

bool is_one_of(char c, const auto&... sets) { return (std::string_view(sets).contains(c) || ...); }

bool is_made_of(std::string_view text, const auto&... sets) {
  return std::ranges::all_of(text, [&](char c) { return is_one_of(c, sets...); });
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower)
    if (is_one_of(c, kUpperCase)) c = kLowerCase[kUpperCase.find(c)];
  return lower;
}

inline std::vector<std::string> split(std::string_view text, char separator) {
  return text | std::views::split(separator) | std::ranges::to<std::vector<std::string>>();
}

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// A scheme, a host and perhaps a port, with nothing that a shell or a page would read specially.
inline bool is_origin(std::string_view url) {
  if (!url.starts_with("http://") && !url.starts_with("https://")) return false;
  const std::string_view host = url.substr(url.find("//") + 2);
  return !host.empty() && is_made_of(host, kLowerCase, kUpperCase, kDigits, ".-_:[]");
}

// Of an origin, without its port.
inline std::string host_of(std::string_view origin) {
  const std::string_view rest = origin.substr(origin.find("//") + 2);
  const std::size_t colon = rest.rfind(':');
  const bool has_port =
      colon != std::string_view::npos && is_made_of(rest.substr(colon + 1), kDigits);
  return lower_case(has_port ? rest.substr(0, colon) : rest);
}

}  // namespace drydock::server
