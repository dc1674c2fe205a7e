// Proof of work. A challenge carries its own expiry and the arena's signature, so only spent ones
// are stored.
#pragma once

#include <string>
#include <string_view>

#include "arena/arena.h"

namespace drydock::server {

struct Challenge {
  std::string text;
  Time expires_at;
};

Challenge new_challenge(const Arena& arena);

struct Proof {
  Challenge challenge;
  // False for a challenge alone, which only a Verified author may send.
  bool is_solved = false;
};

// Reads the value of X-Arena-Pow, and spends nothing.
Answer<Proof> check_proof(const Moment& at, std::string_view secret, std::string_view header,
                          std::int64_t bits);
void spend(const Moment& at, const Proof& proof);

}  // namespace drydock::server
