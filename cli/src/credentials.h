// The two proofs that a registration carries.
#pragma once

#include <string>

#include "commands.h"
#include "drydock/server/client.h"

namespace drydock::cli {

// The value of X-Arena-Pow.
Result<std::string> proof_of_work(const server::Client& arena, bool is_challenge_only);

// The value of X-Arena-Author. Makes the key file if there is none, and says so.
Result<std::string> author_signature(const Arguments& arguments, const Engine& engine,
                                     const std::string& pow);

}  // namespace drydock::cli
