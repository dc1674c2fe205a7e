// OpenSSL, on strings of bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace drydock::server {

// With no padding, which the decoder allows.
std::string to_base64url(std::string_view bytes);
std::optional<std::string> from_base64url(std::string_view text);

std::string random_bytes(std::size_t count);
// HMAC-SHA-256, in base64url.
std::string keyed_hash(std::string_view key, std::string_view text);
// Takes the same time wherever they differ.
bool secrets_match(std::string_view one, std::string_view other);

inline constexpr std::size_t kKeyBytes = 32;
inline constexpr std::size_t kSignatureBytes = 64;
std::string ed25519_public_key(std::string_view secret);
std::string ed25519_sign(std::string_view secret, std::string_view text);
bool ed25519_verify(std::string_view key, std::string_view signature, std::string_view text);

}  // namespace drydock::server
