#include "arena/authors.h"

#include <format>

#include "arena/forms.h"

namespace drydock::server {
namespace {

bool is_about_now(const Moment& at, const std::optional<std::string>& text) {
  const auto time = text.and_then(parse_time);
  return time && abs(*time - at.now) <= std::chrono::seconds(at.config.clock_skew_seconds);
}

std::string clock_advice(const Moment& at) {
  return std::format("`at` must be within {} s of the arena's time, {}",
                     at.config.clock_skew_seconds, iso_text(at.now));
}

void claim_name(const Moment& at, std::string_view name, Id author) {
  at.sql.run("INSERT OR IGNORE INTO author_names VALUES (?, ?)", {name, author});
}

Answer<> rename(const Moment& at, const Author& author, const std::string& from,
                const std::string& to) {
  if (from != author.name) return refuse("author_renamed", "`from` is not the author's name now");
  if (to == author.name) return refuse("same_author_name", "That is the author's name already");
  if (auto free = check_name_is_free(at, to, author.id); !free) return free;
  const std::chrono::days interval(at.config.rename_interval_days);
  if (author.renamed_at && at.now < *author.renamed_at + interval)
    return refuse("rename_interval",
                  std::format("An author can be renamed once in {} days", interval.count()),
                  *author.renamed_at + interval - at.now);
  at.sql.run("UPDATE authors SET name = ?, renamed_at = ? WHERE id = ?", {to, at.now, author.id});
  claim_name(at, to, author.id);
  return {};
}

}  // namespace

Verification verification_of(const std::optional<Author>& author, const Config& config, Time now) {
  using enum Verification::State;
  if (!author) return {Unsigned};
  if (author->is_flagged) return {Flagged};
  if (!author->first_pass_at) return {NoGatePass};
  const Time from = *author->first_pass_at + std::chrono::days(config.verified_after_days);
  return {now < from ? GateTooRecent : Verified, from};
}

Answer<AuthorProof> read_author_proof(std::string_view header) {
  if (auto proof = AuthorProof::parse(header)) return std::move(*proof);
  return refuse("bad_author_proof", "The X-Arena-Author header is missing or malformed");
}

Answer<> check_signature(const AuthorProof& proof, std::string_view text) {
  if (proof.signs(text)) return {};
  return refuse("bad_author_signature", "The signature is not this key's over this request");
}

Answer<Author> signer_of(const Moment& at, const AuthorProof& proof, std::string_view text) {
  return check_signature(proof, text).and_then([&]() -> Answer<Author> {
    if (auto author = author_with_key(at.sql, proof.public_key)) return std::move(*author);
    return refuse("author_not_found", "This key has registered no engine");
  });
}

Answer<> check_name_is_free(const Moment& at, std::string_view name, std::optional<Id> author) {
  const auto holder = at.sql.value<Id>("SELECT author FROM author_names WHERE name = ?", {name});
  if (holder && holder != author)
    return refuse("author_taken", std::format("{} is or was another author's name", name));
  return {};
}

Author add_author(const Moment& at, std::string_view name, std::string_view public_key) {
  claim_name(at, name,
             at.sql.number(
                 "INSERT INTO authors (name, public_key, created_at) VALUES (?, ?, ?) RETURNING id",
                 {name, public_key, at.now}));
  return author_named(at.sql, name).value();
}

Answer<Author> whoami(const Moment& at, std::string_view header,
                      const std::optional<std::string>& time) {
  return read_author_proof(header).and_then([&](const AuthorProof& proof) -> Answer<Author> {
    if (!is_about_now(at, time)) return refuse("bad_whoami_time", clock_advice(at));
    return signer_of(at, proof, whoami_text(*time));
  });
}

Answer<> rename_author(const Moment& at, std::string_view header, const RenameRequest& request) {
  const auto& [from, to, time] = request;
  return read_author_proof(header).and_then([&](const AuthorProof& proof) -> Answer<> {
    if (!from || !to) return refuse("bad_rename_request", "`from` and `to` must be strings");
    if (!is_about_now(at, time)) return refuse("bad_rename_request", clock_advice(at));
    const std::string text = std::format("tinyai-author-rename-1\n{}\n{}\n{}", *from, *to, *time);
    return check_author_name(*to, at.config)
        .and_then([&] { return signer_of(at, proof, text); })
        .and_then([&](const Author& author) { return rename(at, author, *from, *to); });
  });
}

}  // namespace drydock::server
