#include "drydock/server/identity.h"

#include <openssl/evp.h>

#include <array>
#include <bit>
#include <format>
#include <nlohmann/json.hpp>

#include "drydock/system/cancellation.h"
#include "identity/crypto.h"
#include "json.h"
#include "words.h"

namespace drydock::server {
namespace {

std::optional<std::string> decoded(std::string_view text, std::size_t size) {
  auto bytes = from_base64url(text);
  return bytes && bytes->size() == size ? bytes : std::nullopt;
}

std::unexpected<Error> bad_key(std::string_view problem) {
  return failure("bad_key", std::format("The author key {}", problem),
                 "It is a JSON file with kty OKP, crv Ed25519, x and d.");
}

}  // namespace

bool has_zero_bits(std::string_view proof, int bits) {
  // Looking the algorithm up takes longer than a hash.
  static const EVP_MD* const sha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  std::array<std::uint64_t, 4> hash{};
  return EVP_Digest(proof.data(), proof.size(), reinterpret_cast<unsigned char*>(hash.data()),
                    nullptr, sha256, nullptr) == 1 &&
         std::countl_zero(std::byteswap(hash.front())) >= bits;
}

Result<std::string> solve_challenge(std::string_view challenge, int bits) {
  std::string proof = std::string(challenge) + ':';
  for (int counter = 0; counter <= kMaxCounter; ++counter) {
    proof.resize(challenge.size() + 1);
    if (has_zero_bits(proof.append(std::to_string(counter)), bits)) return proof;
    if (is_interrupted()) return interruption();
  }
  return failure("pow_unsolved", "No counter solves the challenge", "Try again.");
}

AuthorKey AuthorKey::generate() { return AuthorKey(random_bytes(kKeyBytes)); }

Result<AuthorKey> AuthorKey::from_jwk(std::string_view text) {
  if (text.contains('\0')) return bad_key("is not UTF-8: it may be saved as UTF-16");
  Json jwk = Json::parse(text, nullptr, false);
  if (!jwk.is_object()) return bad_key("is not a JSON object");
  if (jwk["kty"] != "OKP" || jwk["crv"] != "Ed25519") return bad_key("is not an Ed25519 key");
  const auto secret =
      jwk["d"].is_string() ? decoded(jwk["d"].get<std::string>(), kKeyBytes) : std::nullopt;
  if (!secret) return bad_key("has no private part");
  AuthorKey key(*secret);
  if (!jwk["x"].is_string() || parse_public_key(jwk["x"].get<std::string>()) != key.public_key())
    return bad_key("has a public part that does not match its private part");
  return key;
}

std::string AuthorKey::jwk() const {
  const Json jwk{
      {"kty", "OKP"}, {"crv", "Ed25519"}, {"x", public_key()}, {"d", to_base64url(secret_)}};
  return jwk.dump(2) + '\n';
}

std::string AuthorKey::public_key() const { return to_base64url(ed25519_public_key(secret_)); }

std::string AuthorKey::sign(std::string_view text) const {
  return public_key() + '.' + to_base64url(ed25519_sign(secret_, text));
}

std::optional<std::string> parse_public_key(std::string_view text) {
  return decoded(text, kKeyBytes).transform(to_base64url);
}

std::optional<AuthorProof> AuthorProof::parse(std::string_view header) {
  const std::vector<std::string> parts = split(header, '.');
  if (parts.size() != 2) return {};
  const auto key = parse_public_key(parts[0]);
  const auto signature = decoded(parts[1], kSignatureBytes);
  if (!key || !signature) return {};
  return AuthorProof{*key, *signature};
}

bool AuthorProof::signs(std::string_view text) const {
  return ed25519_verify(*from_base64url(public_key), signature, text);
}

std::string registration_text(referee::GameKind game, std::string_view name,
                              const worker::EngineRef& engine, std::string_view pow,
                              const std::optional<std::string>& parent) {
  std::string text =
      std::format("tinyai-register-1\n{}\n{}\n{}\n{}", name_of(game), name, engine.sha256, pow);
  for (const auto& [path, sha256] : engine.files) text += std::format("\n{} {}", path, sha256);
  return parent ? text + "\nparent " + *parent : text;
}

}  // namespace drydock::server
