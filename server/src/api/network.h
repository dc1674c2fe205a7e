// Which network a request comes from.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace drydock::server {

// IPv4 is held as IPv6 maps it.
struct Subnet {
  std::array<std::uint8_t, 16> address{};
  int bits = 128;

  // "10.0.0.0/8", "::1"
  static std::optional<Subnet> parse(std::string_view text);
  bool contains(const Subnet& other) const;
};

// The client's IPv4 address or IPv6 /48, as bytes. X-Forwarded-For is believed from its end, and
// only as far back as trusted proxies wrote it.
std::string source_of(std::string_view peer, std::string_view forwarded_for,
                      std::span<const Subnet> proxies);

// The two capitals of a country, from the value of a header that only a trusted proxy can have set.
std::optional<std::string> country_of(std::string_view peer, std::string_view value,
                                      std::span<const Subnet> proxies);

}  // namespace drydock::server
