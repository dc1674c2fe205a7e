#include "identity/crypto.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

#include <memory>
#include <stdexcept>

#include "words.h"

namespace drydock::server {
namespace {

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Digest = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;

const unsigned char* in(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}
unsigned char* out(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

void require(bool is_done) {
  if (!is_done) throw std::runtime_error("OpenSSL failed");
}

Key private_key(std::string_view secret) {
  Key key(EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, in(secret), secret.size()),
          EVP_PKEY_free);
  require(key != nullptr);
  return key;
}

}  // namespace

std::string to_base64url(std::string_view bytes) {
  std::string text(4 * (bytes.size() / 3 + 1), '\0');
  text.resize(EVP_EncodeBlock(out(text), in(bytes), static_cast<int>(bytes.size())));
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  std::erase(text, '=');
  return text;
}

std::optional<std::string> from_base64url(std::string_view text) {
  std::string plain(text.substr(0, text.find_last_not_of('=') + 1));
  if (!is_made_of(plain, kLowerCase, kUpperCase, kDigits, "-_") || plain.size() % 4 == 1) return {};
  const std::size_t size = plain.size() * 3 / 4;
  std::ranges::replace(plain, '-', '+');
  std::ranges::replace(plain, '_', '/');
  plain.append(-plain.size() % 4, 'A');
  std::string bytes(plain.size(), '\0');
  require(EVP_DecodeBlock(out(bytes), in(plain), static_cast<int>(plain.size())) >= 0);
  return bytes.substr(0, size);
}

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  require(RAND_bytes(out(bytes), static_cast<int>(count)) == 1);
  return bytes;
}

std::string keyed_hash(std::string_view key, std::string_view text) {
  std::string hash(EVP_MD_size(EVP_sha256()), '\0');
  require(HMAC(EVP_sha256(), in(key), static_cast<int>(key.size()), in(text), text.size(),
               out(hash), nullptr) != nullptr);
  return to_base64url(hash);
}

bool secrets_match(std::string_view one, std::string_view other) {
  return one.size() == other.size() && CRYPTO_memcmp(in(one), in(other), one.size()) == 0;
}

std::string ed25519_public_key(std::string_view secret) {
  std::string key(kKeyBytes, '\0');
  std::size_t size = key.size();
  require(EVP_PKEY_get_raw_public_key(private_key(secret).get(), out(key), &size) == 1);
  return key;
}

std::string ed25519_sign(std::string_view secret, std::string_view text) {
  const Digest digest(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  const Key key = private_key(secret);
  std::string signature(kSignatureBytes, '\0');
  std::size_t size = signature.size();
  require(EVP_DigestSignInit(digest.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
          EVP_DigestSign(digest.get(), out(signature), &size, in(text), text.size()) == 1);
  return signature;
}

bool ed25519_verify(std::string_view key, std::string_view signature, std::string_view text) {
  const Digest digest(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  const Key loaded(EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, in(key), key.size()),
                   EVP_PKEY_free);
  return loaded &&
         EVP_DigestVerifyInit(digest.get(), nullptr, nullptr, nullptr, loaded.get()) == 1 &&
         EVP_DigestVerify(digest.get(), in(signature), signature.size(), in(text), text.size()) ==
             1;
}

}  // namespace drydock::server
