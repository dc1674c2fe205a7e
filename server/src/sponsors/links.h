// The link between an author and a sponsor. It takes both to make one, and either to end it.
#pragma once

#include "sponsors/sponsors.h"

namespace drydock::server {

struct SponsorLink {
  Sponsor sponsor;
  Time since;
};

std::optional<SponsorLink> link_of(const Moment& at, const Author& author);
// By name.
std::vector<Author> authors_of(Sql& sql, const Sponsor& sponsor);

struct LinkCode {
  std::string text;
  Time expires_at;
};
LinkCode issue_code(const Moment& at, const Sponsor& sponsor);

// `header` is X-Arena-Author. A refusal does not spend the code.
Answer<Author> link_author(const Moment& at, std::string_view header, std::string_view code);
Answer<Author> leave_sponsor(const Moment& at, std::string_view header);
Answer<> drop_author(const Moment& at, const Sponsor& sponsor, std::string_view name);

}  // namespace drydock::server
