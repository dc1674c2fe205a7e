#include "identity/turnstile.h"

#include <httplib.h>
#include <spdlog/spdlog.h>

#include <format>
#include <nlohmann/json.hpp>

#include "drydock/aotc/sha256.h"
#include "drydock/contract/limits.h"
#include "drydock/system/secret.h"
#include "identity/crypto.h"
#include "json.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr std::size_t kMostTokenBytes = 2048;
constexpr std::size_t kMostVerdictBytes = 4 * kKiB;
constexpr int kVerifyAttempts = 2;

// The errors that are the token's fault, and those that are ours or Turnstile's.
constexpr std::array kTokenErrors{"missing-input-response", "invalid-input-response",
                                  "timeout-or-duplicate"};
constexpr std::array kOtherErrors{"missing-input-secret", "invalid-input-secret", "bad-request",
                                  "internal-error"};

std::string random_uuid() {
  const std::string hex = sha256(random_bytes(kKeyBytes));
  return std::format("{}-{}-4{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18, 12));
}

bool has_error(const Json& reply, const char* code) {
  return reply.contains("error-codes") && std::ranges::contains(reply["error-codes"], Json(code));
}

// A field that the reply leaves out or empty says nothing against the token.
bool agrees(const Json& reply, const char* field, std::string_view expected) {
  const Json given = reply.value(field, Json(""));
  return expected.empty() || given == Json("") || given == Json(expected);
}

// Only in words of ours, since a reply could repeat the request and its secret.
std::string trouble_with(const httplib::Result& result, const Json& reply) {
  if (!result) return to_string(result.error());
  for (const char* code : kOtherErrors)
    if (has_error(reply, code)) return code;
  return std::format("status {}, with no verdict", result->status);
}

}  // namespace

Turnstile::Turnstile(const Config& config, std::string secret)
    : url_(config.turnstile_url),
      secret_(std::move(secret)),
      hostname_(config.public_url.empty() ? "" : host_of(config.public_url)),
      patience_(config.turnstile_seconds) {}

Result<Turnstile> Turnstile::open(const Config& config) {
  return read_secret(config.turnstile_secret_file, "turnstileSecretFile", "bad_config")
      .transform([&](std::string secret) { return Turnstile(config, std::move(secret)); });
}

Turnstile::Verdict Turnstile::verify(const std::string& token, std::string_view action) const {
  if (token.empty() || token.size() > kMostTokenBytes) return Verdict::Failed;
  // Over HTTPS, the library verifies the certificate and its name.
  httplib::Client client(url_);
  client.set_connection_timeout(patience_);
  client.set_read_timeout(patience_);
  client.set_max_timeout(patience_);
  client.set_payload_max_length(kMostVerdictBytes);
  // With the same key, a second try is not taken for a second use of the token.
  const httplib::Params form{
      {"secret", secret_}, {"response", token}, {"idempotency_key", random_uuid()}};
  for (int attempt = 1;; ++attempt) {
    const auto result = client.Post("/turnstile/v0/siteverify", form);
    const Json reply = result ? Json::parse(result->body, nullptr, false) : Json();
    if (reply.contains("success") && reply["success"] == Json(true) &&
        result->status == httplib::OK_200)
      return agrees(reply, "action", action) && agrees(reply, "hostname", hostname_)
                 ? Verdict::Passed
                 : Verdict::Failed;
    if (std::ranges::any_of(kTokenErrors, std::bind_front(has_error, std::cref(reply))))
      return Verdict::Failed;
    const bool may_pass = has_error(reply, "internal-error") ||
                          (result && result->status >= httplib::InternalServerError_500);
    if (may_pass && attempt < kVerifyAttempts) continue;
    spdlog::error("Turnstile gave no verdict: {}", trouble_with(result, reply));
    return Verdict::Unknown;
  }
}

}  // namespace drydock::server
