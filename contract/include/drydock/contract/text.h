// Numbers and foreign text, as messages show them and as users type them.
#pragma once

#include <charconv>
#include <cstdint>
#include <format>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "drydock/contract/limits.h"

namespace drydock {

// "1,234,567"
inline std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(digits.begin() + at, ',');
  return digits;
}

// "512 B", "90.5 KiB", "4.0 MiB"
inline std::string size_text(std::uint64_t bytes) {
  if (bytes < kKiB) return std::format("{} B", bytes);
  const auto size = static_cast<double>(bytes);
  return bytes < kMiB ? std::format("{:.1f} KiB", size / kKiB)
                      : std::format("{:.1f} MiB", size / kMiB);
}

// Untrusted bytes in quotes: short, on one line, and harmless to a terminal.
inline std::string in_quotes(std::string_view text, std::size_t most = 80) {
  return std::format("{:?}{}", text.substr(0, most), text.size() > most ? "..." : "");
}

// Digits alone, with a value from 0 to `most`.
template <typename Integer>
std::optional<Integer> parse_count(std::string_view text, Integer most) {
  if (text.starts_with('-')) return std::nullopt;
  Integer value{};
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  if (error != std::errc{} || stop != end || value > most) return std::nullopt;
  return value;
}

}  // namespace drydock
