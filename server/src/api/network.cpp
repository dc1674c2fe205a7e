#include "api/network.h"

#include <arpa/inet.h>

#include "drydock/contract/text.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr int kIpv4Start = 96;
constexpr Subnet kIpv4{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}, kIpv4Start};
// A free IPv6 subscription is a whole /48.
constexpr std::size_t kIpv6SourceBytes = 6;

// Some proxies add the client's port, and a link-local address has its interface.
std::optional<Subnet> parse_client(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('['))
    text = text.substr(1, text.find(']') - 1);
  else if (std::ranges::count(text, ':') == 1)
    text = text.substr(0, text.find(':'));
  return Subnet::parse(text.substr(0, text.find('%')));
}

bool is_proxy(const Subnet& client, std::span<const Subnet> proxies) {
  return std::ranges::any_of(proxies, [&](const Subnet& proxy) { return proxy.contains(client); });
}

}  // namespace

std::optional<Subnet> Subnet::parse(std::string_view text) {
  const std::string host(text.substr(0, text.find('/')));
  const int start = host.contains(':') ? 0 : kIpv4Start;
  Subnet subnet;
  if (inet_pton(AF_INET6, (start == 0 ? host : "::ffff:" + host).c_str(), subnet.address.data()) !=
      1)
    return {};
  if (!text.contains('/')) return subnet;
  return parse_count(text.substr(host.size() + 1), 128 - start).transform([&](int bits) {
    return Subnet{subnet.address, start + bits};
  });
}

bool Subnet::contains(const Subnet& other) const {
  return std::ranges::none_of(std::views::iota(0, bits), [&](int bit) {
    return ((address[bit / 8] ^ other.address[bit / 8]) & 0x80 >> bit % 8) != 0;
  });
}

std::string source_of(std::string_view peer, std::string_view forwarded_for,
                      std::span<const Subnet> proxies) {
  Subnet client = parse_client(peer).value_or(Subnet());
  for (const std::string& hop : split(forwarded_for, ',') | std::views::reverse) {
    const auto earlier = parse_client(hop);
    if (!earlier || !is_proxy(client, proxies)) break;
    client = *earlier;
  }
  return {client.address.begin(), kIpv4.contains(client)
                                      ? client.address.end()
                                      : client.address.begin() + kIpv6SourceBytes};
}

std::optional<std::string> country_of(std::string_view peer, std::string_view value,
                                      std::span<const Subnet> proxies) {
  // Cloudflare has XX for an unknown country, and T1 for Tor.
  const bool is_country = value.size() == 2 && is_made_of(value, kUpperCase) && value != "XX";
  if (!is_country || !is_proxy(parse_client(peer).value_or(Subnet()), proxies)) return {};
  return std::string(value);
}

}  // namespace drydock::server
