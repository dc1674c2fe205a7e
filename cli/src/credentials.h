// The two proofs that an author's requests carry.
#pragma once

#include <string>

#include "commands.h"
#include "drydock/server/client.h"
#include "drydock/server/identity.h"

namespace drydock::cli {

// The value of X-Arena-Pow.
Result<std::string> proof_of_work(const server::Client& arena, bool is_challenge_only);

// That of --key, which must exist.
Result<server::AuthorKey> existing_key(const Arguments& arguments);

// The value of X-Arena-Author. Makes the key file if there is none, and says so.
Result<std::string> author_signature(const Arguments& arguments, const Engine& engine,
                                     const std::string& pow);

}  // namespace drydock::cli
