#include "drydock/queue/access.h"

#include <arpa/inet.h>

#include <format>

#include "drydock/contract/text.h"
#include "drydock/system/saved_text.h"

namespace drydock::queue {
namespace {

constexpr std::uint16_t kUsualPort = 4222;
constexpr std::string_view kHostCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:";

bool is_loopback(const std::string& host) {
  in_addr number{};
  return host == "localhost" || host == "::1" ||
         (inet_pton(AF_INET, host.c_str(), &number) == 1 && host.starts_with("127."));
}

std::unexpected<Error> bad_login(std::string problem) {
  return failure("bad_login", "The file of --queue-login " + std::move(problem),
                 "Give it one line, USER:PASSWORD or a token, or use a NATS .creds file.");
}

}  // namespace

Result<Address> Address::parse(std::string_view url) {
  if (url.contains('@'))
    return failure("usage", "--queue has a login in it, which `ps` shows to everyone",
                   "Put USER:PASSWORD in a file, and name that with --queue-login.");
  const auto wrong = failure("usage", "--queue is not nats://HOST[:PORT] or tls://HOST[:PORT]",
                             "Try nats://127.0.0.1:4222.");
  const bool has_tls = url.starts_with("tls://");
  if (!has_tls && !url.starts_with("nats://")) return wrong;
  std::string_view host = url.substr(url.find("//") + 2);
  if (host.ends_with('/')) host.remove_suffix(1);

  std::uint16_t port = kUsualPort;
  if (const std::size_t colon = host.rfind(':');
      colon != std::string_view::npos && !host.ends_with(']')) {
    port = parse_count<std::uint16_t>(host.substr(colon + 1), UINT16_MAX).value_or(0);
    host = host.substr(0, colon);
  }
  const bool is_bracketed = host.starts_with('[') && host.ends_with(']');
  if (is_bracketed) host = host.substr(1, host.size() - 2);
  if (port == 0 || host.empty() || host.contains(':') != is_bracketed ||
      host.find_first_not_of(kHostCharacters) != std::string_view::npos)
    return wrong;
  return Address{std::string(host), port, has_tls};
}

std::string Address::url() const {
  return std::format("{}://{}:{}", has_tls ? "tls" : "nats",
                     host.contains(':') ? '[' + host + ']' : host, port);
}

Result<Login> Login::parse(std::string_view text, const Address& broker) {
  if (text.contains('\0')) return bad_login("is not UTF-8: it may be saved as UTF-16");
  // These sign a challenge, and their key stays here.
  if (text.contains("BEGIN NATS USER JWT")) {
    if (!text.contains("NKEY SEED")) return bad_login("has a JWT, but not its seed");
    Login login{Kind::Credentials, "", std::string(trimmed(text)) + '\n'};
    std::erase(login.secret, '\r');
    return login;
  }
  const std::string_view line = trimmed(text);
  if (line.empty()) return bad_login("is empty");
  if (line.find_first_of("\r\n") != std::string_view::npos)
    return bad_login("has more than one line");
  if (!broker.has_tls && !is_loopback(broker.host))
    return failure("bad_login", "The login would cross the network in the clear",
                   "Give the broker a certificate, and use tls:// in --queue.");
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return Login{Kind::Token, "", std::string(line)};
  return Login{Kind::Password, std::string(line.substr(0, colon)),
               std::string(line.substr(colon + 1))};
}

}  // namespace drydock::queue
