#include "drydock/aotc/sha256.h"

#include <openssl/sha.h>

#include <array>
#include <format>

namespace drydock {

std::string sha256(std::string_view bytes) {
  // OpenSSL's newer interface first spends a millisecond or two loading its providers.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  SHA256_CTX state;
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256_Init(&state);
  SHA256_Update(&state, bytes.data(), bytes.size());
  SHA256_Final(digest.data(), &state);
#pragma GCC diagnostic pop
  std::string hex;
  for (const unsigned char byte : digest) hex += std::format("{:02x}", byte);
  return hex;
}

}  // namespace drydock
