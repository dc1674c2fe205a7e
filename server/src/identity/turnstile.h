// Asks Cloudflare Turnstile's siteverify about the token that its widget gave a visitor.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "drydock/server/config.h"

namespace drydock::server {

class Turnstile {
 public:
  enum class Verdict : std::uint8_t { Passed, Failed, Unknown };

  // Reads the secret key. The error's code is `bad_config`.
  static Result<Turnstile> open(const Config& config);

  // Spends the token. `action` is what the widget was shown for. The cause of Unknown is logged.
  Verdict verify(const std::string& token, std::string_view action) const;

 private:
  Turnstile(const Config& config, std::string secret);

  std::string url_;
  std::string secret_;
  // Empty for any.
  std::string hostname_;
  std::chrono::seconds patience_;
};

}  // namespace drydock::server
