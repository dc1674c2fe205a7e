#include "sponsors/links.h"

#include <format>

#include "arena/authors.h"
#include "drydock/aotc/sha256.h"
#include "drydock/contract/text.h"
#include "drydock/server/forum.h"
#include "identity/crypto.h"

namespace drydock::server {
namespace {

// 96 bits. In hex, so that no command takes one for an option.
constexpr std::size_t kCodeDigits = 24;

void end_link(Sql& sql, const Author& author) {
  sql.run("UPDATE sponsor_links SET sponsor = NULL WHERE author = ?", {author.id});
  sql.run("DELETE FROM logos WHERE engine IN (SELECT id FROM engines WHERE author = ?)",
          {author.id});
}

Answer<Author> redeem(const Moment& at, const Author& author, const std::string& code_hash) {
  const auto id =
      at.sql.value<Id>("SELECT sponsor FROM sponsor_codes WHERE code_hash = ? AND expires_at > ?",
                       {code_hash, at.now});
  if (!id) return refuse("bad_sponsor_code", "The code is unknown, used or out of date");
  if (const auto link = link_of(at, author))
    return refuse("author_has_sponsor",
                  std::format("{} is linked to {}", author.name, link->sponsor.name));
  const Sponsor sponsor = sponsor_with_id(at, *id);
  if (std::ssize(authors_of(at.sql, sponsor)) >= at.config.sponsor_authors)
    return refuse("sponsor_full",
                  std::format("{} has its {} authors", sponsor.name, at.config.sponsor_authors));
  at.sql.run("DELETE FROM sponsor_codes WHERE code_hash = ?", {code_hash});
  // The signature that ended one link names its `since`, and must not end the next.
  at.sql.run(
      "INSERT INTO sponsor_links VALUES (?1, ?2, ?3) "
      "ON CONFLICT DO UPDATE SET sponsor = ?2, since = max(?3, since + 1)",
      {author.id, sponsor.id, at.now});
  return author;
}

}  // namespace

std::optional<SponsorLink> link_of(const Moment& at, const Author& author) {
  const auto links = at.sql.all<Id, Time>(
      "SELECT sponsor, since FROM sponsor_links WHERE author = ? AND sponsor IS NOT NULL",
      {author.id});
  if (links.empty()) return {};
  const auto [sponsor, since] = links.front();
  return SponsorLink{sponsor_with_id(at, sponsor), since};
}

std::vector<Author> authors_of(Sql& sql, const Sponsor& sponsor) {
  return authors_where(sql,
                       "id IN (SELECT author FROM sponsor_links WHERE sponsor = ?) ORDER BY name",
                       {sponsor.id});
}

LinkCode issue_code(const Moment& at, const Sponsor& sponsor) {
  LinkCode code{sha256(random_bytes(kKeyBytes)).substr(0, kCodeDigits),
                at.now + std::chrono::minutes(at.config.sponsor_code_minutes)};
  at.sql.run("DELETE FROM sponsor_codes WHERE expires_at <= ?", {at.now});
  at.sql.run("INSERT INTO sponsor_codes VALUES (?, ?, ?)",
             {sha256(code.text), sponsor.id, code.expires_at});
  return code;
}

Answer<Author> link_author(const Moment& at, std::string_view header, std::string_view code) {
  return read_author_proof(header)
      .and_then([&](const AuthorProof& proof) { return signer_of(at, proof, link_text(code)); })
      .and_then([&](const Author& author) { return redeem(at, author, sha256(code)); });
}

// Until the signature has passed, no answer may tell whether the key is an author's.
Answer<Author> leave_sponsor(const Moment& at, std::string_view header) {
  return read_author_proof(header).and_then([&](const AuthorProof& proof) -> Answer<Author> {
    const auto author = author_with_key(at.sql, proof.public_key);
    const auto since = at.sql.value<Time>("SELECT since FROM sponsor_links WHERE author = ?",
                                          {author.transform(id_of)});
    if (!since || !proof.signs(unlink_text(author->name, iso_text(*since))))
      return refuse("bad_author_signature",
                    "The signature is not a linked author's over its name and sponsor.since");
    if (!link_of(at, *author)) return refuse("not_linked", author->name + " has no sponsor");
    end_link(at.sql, *author);
    return *author;
  });
}

Answer<> drop_author(const Moment& at, const Sponsor& sponsor, std::string_view name) {
  const std::vector<Author> authors = authors_of(at.sql, sponsor);
  const auto author = std::ranges::find(authors, name, &Author::name);
  if (author == authors.end())
    return refuse("not_linked",
                  std::format("{} is not linked to {}", in_quotes(name), sponsor.name));
  end_link(at.sql, *author);
  return {};
}

}  // namespace drydock::server
