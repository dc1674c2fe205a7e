// How an author proves work and a key, for both ends of a request.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "drydock/worker/job.h"

namespace drydock::server {

inline constexpr const char* kPowHeader = "X-Arena-Pow";
inline constexpr const char* kAuthorHeader = "X-Arena-Author";

// Whether the SHA-256 of `proof` starts with so many zero bits.
bool has_zero_bits(std::string_view proof, int bits);
inline constexpr int kMaxCounter = 999'999'999;
// "CHALLENGE:COUNTER"
Result<std::string> solve_challenge(std::string_view challenge, int bits);

// An Ed25519 key pair.
class AuthorKey {
 public:
  static AuthorKey generate();
  // The error's code is `bad_key`.
  static Result<AuthorKey> from_jwk(std::string_view text);
  std::string jwk() const;

  // In base64url.
  std::string public_key() const;
  // The value of X-Arena-Author.
  std::string sign(std::string_view text) const;

 private:
  explicit AuthorKey(std::string secret) : secret_(std::move(secret)) {}

  std::string secret_;
};

// The one spelling of a public key that the arena keeps, or empty for what is no key.
std::optional<std::string> parse_public_key(std::string_view text);

struct AuthorProof {
  std::string public_key;
  std::string signature;

  static std::optional<AuthorProof> parse(std::string_view header);
  bool signs(std::string_view text) const;
};

inline std::string whoami_text(const std::string& time) {
  return "tinyai-author-whoami-1\n" + time;
}
std::string registration_text(referee::GameKind game, std::string_view name,
                              const worker::EngineRef& engine, std::string_view pow,
                              const std::optional<std::string>& parent);

}  // namespace drydock::server
