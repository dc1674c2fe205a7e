#include "sponsors/sponsors.h"

#include "drydock/aotc/sha256.h"

namespace drydock::server {

std::vector<Sponsor> sponsors_where(const Moment& at, const std::string& rest,
                                    const Parameters& parameters) {
  std::vector<Sponsor> sponsors;
  for (auto& [id, name] :
       at.sql.all<Id, std::string>("SELECT id, name FROM sponsors WHERE " + rest, parameters))
    sponsors.emplace_back(
        id, std::move(name),
        at.sql.number("SELECT 1 FROM signs WHERE sponsor = ?1 AND up_at <= ?2 AND ?2 < down_at",
                      {id, at.now}) != 0);
  return sponsors;
}

Sponsor sponsor_with_id(const Moment& at, Id id) {
  return sponsors_where(at, "id = ?", {id}).at(0);
}

Answer<Sponsor> sponsor_with_token(const Moment& at, std::string_view token) {
  std::vector<Sponsor> found = sponsors_where(at, "token_hash = ?", {sha256(token)});
  if (!found.empty()) return std::move(found.front());
  return refuse("bad_sponsor_token",
                token.empty() ? "The request has no token" : "That is no sponsor's token");
}

std::vector<Sign> signs_of(Sql& sql, const Sponsor& sponsor) {
  std::vector<Sign> signs;
  for (const auto& [up_at, down_at] : sql.all<Time, Time>(
           "SELECT up_at, down_at FROM signs WHERE sponsor = ? ORDER BY up_at", {sponsor.id}))
    signs.emplace_back(up_at, down_at);
  return signs;
}

Answer<> check_is_live(const Sponsor& sponsor) {
  if (sponsor.is_live) return {};
  return refuse("sponsor_not_live", "No sign of " + sponsor.name + " is up");
}

Answer<std::vector<Contact>> contacts_for(Sql& sql, const Sponsor& sponsor) {
  return check_is_live(sponsor).transform([&] {
    std::vector<Contact> contacts;
    for (const Entry& engine : engines_where(sql, "contact IS NOT NULL ORDER BY e.id DESC"))
      contacts.emplace_back(
          engine,
          sql.value<std::string>("SELECT contact FROM engines WHERE id = ?", {engine.id}).value());
    return contacts;
  });
}

}  // namespace drydock::server
