// Where the broker is, and how to get in.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "drydock/system/file.h"

namespace drydock::queue {

inline constexpr std::chrono::milliseconds kUsualLease{30'000};
inline constexpr std::chrono::milliseconds kShortestLease{100};
inline constexpr std::chrono::milliseconds kLongestLease{3'600'000};

// Secrets are named by their files, so that none is in a command line or a log.
struct Access {
  // nats://HOST[:PORT], or tls://HOST[:PORT].
  std::string url;
  // Has USER:PASSWORD, a token, or NATS credentials.
  std::optional<Path> login = {};
  // In PEM. Without `authority`, the system's are trusted.
  std::optional<Path> authority = {};
  std::optional<Path> certificate = {};
  std::optional<Path> key = {};
  // How long a silence means that a worker or a job is lost.
  std::chrono::milliseconds lease = kUsualLease;
};

struct Address {
  std::string host;
  std::uint16_t port = 0;
  bool has_tls = false;

  // The error never quotes `url`, which may have a password.
  static Result<Address> parse(std::string_view url);
  std::string url() const;
};

struct Login {
  enum class Kind : std::uint8_t { Password, Token, Credentials };

  Kind kind = Kind::Token;
  std::string user = {};
  std::string secret = {};

  // Refuses a secret that would cross a network in the clear on its way to `broker`.
  static Result<Login> parse(std::string_view text, const Address& broker);
};

}  // namespace drydock::queue
