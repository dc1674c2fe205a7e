// Sponsors and their signs, which the operators make.
#pragma once

#include <string>
#include <vector>

#include "arena/arena.h"

namespace drydock::server {

struct Sponsor {
  Id id = 0;
  std::string name;
  // One of its signs is up.
  bool is_live = false;
};

struct Sign {
  Time up_at;
  Time down_at;
};

// `rest` follows WHERE.
std::vector<Sponsor> sponsors_where(const Moment& at, const std::string& rest,
                                    const Parameters& parameters = {});
Sponsor sponsor_with_id(const Moment& at, Id id);
Answer<Sponsor> sponsor_with_token(const Moment& at, std::string_view token);
std::vector<Sign> signs_of(Sql& sql, const Sponsor& sponsor);
Answer<> check_is_live(const Sponsor& sponsor);

struct Contact {
  Entry engine;
  std::string address;
};
// Authors gave these for sponsors whose sign is up, and for nobody else.
Answer<std::vector<Contact>> contacts_for(Sql& sql, const Sponsor& sponsor);

}  // namespace drydock::server
