#include "arena/person_check.h"

#include <nlohmann/json.hpp>

#include "arena/challenges.h"

namespace drydock::server {

Json PersonCheck::task() const {
  const Config& config = arena_.config;
  if (turnstile_)
    return {{"kind", "turnstile"},
            {"siteKey", config.turnstile_site_key},
            {"script", config.turnstile_url + "/turnstile/v0/api.js?render=explicit"}};
  const auto [challenge, expires_at] = new_challenge(arena_);
  return {{"kind", "pow"},
          {"challenge", challenge},
          {"bits", config.person_pow_bits},
          {"expiresAt", iso_text(expires_at)}};
}

Answer<> PersonCheck::verify(const std::string& proof, std::string_view action) const {
  constexpr std::chrono::seconds kUntilNextTry{10};
  if (proof.empty()) return refuse("person_check_failed", "The request has no proof");
  if (!turnstile_) return verify_work(proof);
  switch (turnstile_->verify(proof, action)) {
    case Turnstile::Verdict::Passed: return {};
    case Turnstile::Verdict::Failed:
      return refuse("person_check_failed", "Turnstile's token is wrong, old or used");
    default:
      return refuse("person_check_unavailable", "The arena cannot get an answer from Turnstile",
                    kUntilNextTry);
  }
}

Answer<> PersonCheck::verify_work(const std::string& proof) const {
  return arena_.write_quietly([&](const Moment& at) -> Answer<> {
    const auto work = check_proof(at, arena_.secret, proof, at.config.person_pow_bits);
    if (!work || !work->is_solved)
      return refuse("person_check_failed",
                    work ? "The challenge has no counter" : work.error().message);
    spend(at, *work);
    return {};
  });
}

}  // namespace drydock::server
