#include "arena/challenges.h"

#include <format>

#include "drydock/contract/text.h"
#include "drydock/server/identity.h"
#include "identity/crypto.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr std::size_t kNonceBytes = 12;
// 132 bits.
constexpr std::size_t kSealLength = 22;

std::string sealed(std::string_view secret, std::string_view expiry, std::string_view nonce) {
  const std::string body = std::format("{}.{}", expiry, nonce);
  return body + '.' + keyed_hash(secret, "challenge " + body).substr(0, kSealLength);
}

bool is_counter(std::string_view text) {
  const auto counter = parse_count(text, kMaxCounter);
  return counter && std::to_string(*counter) == text;
}

}  // namespace

Challenge new_challenge(const Arena& arena) {
  const Time expiry = arena.now() + std::chrono::minutes(arena.config.pow_minutes);
  return {sealed(arena.secret, std::to_string(expiry.time_since_epoch().count()),
                 to_base64url(random_bytes(kNonceBytes))),
          expiry};
}

Answer<Proof> check_proof(const Moment& at, std::string_view secret, std::string_view header,
                          std::int64_t bits) {
  if (header.empty()) return refuse("pow_required", "The X-Arena-Pow header is missing");
  const std::string text(header.substr(0, header.find(':')));
  const std::vector<std::string> parts = split(text, '.');
  if (parts.size() != 3 || !secrets_match(text, sealed(secret, parts[0], parts[1])))
    return refuse("pow_invalid", "The challenge is not one of this arena's");

  Proof proof{{text, Time(Duration(std::stoll(parts[0])))}, header.contains(':')};
  if (at.now > proof.challenge.expires_at)
    return refuse("pow_expired", "The challenge has expired");
  if (proof.is_solved && !is_counter(header.substr(text.size() + 1)))
    return refuse("pow_invalid", "The counter must be from 0 to 999999999, with no leading zero");
  if (proof.is_solved && !has_zero_bits(header, static_cast<int>(bits)))
    return refuse("pow_invalid", std::format("The hash does not start with {} zero bits", bits));
  if (at.sql.number("SELECT 1 FROM spent_challenges WHERE challenge = ?", {text}) != 0)
    return refuse("pow_used", "The challenge has been used");
  return proof;
}

void spend(const Moment& at, const Proof& proof) {
  at.sql.run("INSERT INTO spent_challenges VALUES (?, ?)",
             {proof.challenge.text, proof.challenge.expires_at});
}

}  // namespace drydock::server
