// Authors: their keys, their names, and whether they are Verified.
#pragma once

#include <optional>
#include <string>

#include "arena/arena.h"
#include "drydock/server/identity.h"

namespace drydock::server {

struct Verification {
  enum class State : std::uint8_t { Verified, Unsigned, NoGatePass, GateTooRecent, Flagged };

  State state;
  // For GateTooRecent, when it becomes Verified.
  Time from = {};

  bool is_verified() const { return state == State::Verified; }
};

// The one function that decides it.
Verification verification_of(const std::optional<Author>& author, const Config& config, Time now);

Answer<AuthorProof> read_author_proof(std::string_view header);
Answer<> check_signature(const AuthorProof& proof, std::string_view text);
// The author whose key has signed `text`.
Answer<Author> signer_of(const Moment& at, const AuthorProof& proof, std::string_view text);

// `author` may take back a name of its own.
Answer<> check_name_is_free(const Moment& at, std::string_view name, std::optional<Id> author);
Author add_author(const Moment& at, std::string_view name, std::string_view public_key);

Answer<Author> whoami(const Moment& at, std::string_view header,
                      const std::optional<std::string>& time);

struct RenameRequest {
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::string> time;
};
Answer<> rename_author(const Moment& at, std::string_view header, const RenameRequest& request);

}  // namespace drydock::server
