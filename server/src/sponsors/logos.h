// The logo that a sponsor puts on an engine. Logos are small, and are kept in the database.
#pragma once

#include "sponsors/sponsors.h"

namespace drydock::server {

struct Logo {
  std::string sha256;
  int width = 0;
  int height = 0;
  // It is shown only while this is live.
  Sponsor sponsor;
  Time set_at;

  std::string path() const { return "/api/logos/" + sha256; }
};

std::optional<Logo> logo_of(const Moment& at, const Entry& engine);
// Empty unless it is being shown.
std::optional<std::string> logo_image(const Moment& at, std::string_view hash);

Answer<> set_logo(const Moment& at, const Sponsor& sponsor, std::string_view engine,
                  std::string_view image);
Answer<> take_logo_down(const Moment& at, const Sponsor& sponsor, std::string_view engine);
// Whether there was one.
bool erase_logo(Sql& sql, const Entry& engine);

}  // namespace drydock::server
