// A sign that a request comes from a person: Turnstile where it has keys, and otherwise a proof of
// work that a phone does in about a second. Neither is proof.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "arena/arena.h"
#include "identity/turnstile.h"
#include "json.h"

namespace drydock::server {

class PersonCheck {
 public:
  PersonCheck(const Arena& arena, std::optional<Turnstile> turnstile)
      : arena_(arena), turnstile_(std::move(turnstile)) {}

  // What a page has to do to get a proof.
  Json task() const;
  // Spends the proof. `action` names what it is for, as the page told the widget. It may wait for
  // the network, so it belongs in no transaction.
  Answer<> verify(const std::string& proof, std::string_view action) const;

 private:
  Answer<> verify_work(const std::string& proof) const;

  const Arena& arena_;
  std::optional<Turnstile> turnstile_;
};

}  // namespace drydock::server
