// drydock link-sponsor and drydock unlink-sponsor.

#include <format>

#include "credentials.h"
#include "drydock/server/forum.h"

namespace drydock::cli {
namespace {

struct Signer {
  server::Client arena;
  server::AuthorKey key;

  Result<Json> post(const std::string& path, std::string_view text, const Json& body) const {
    return arena.send("POST", path, {{server::kAuthorHeader, key.sign(text)}}, body);
  }
};

Result<Signer> signer_of(const Arguments& arguments) {
  return server::Client::to(arguments.entry.server).and_then([&](const server::Client& arena) {
    return existing_key(arguments).transform(
        [&](const server::AuthorKey& key) { return Signer{arena, key}; });
  });
}

// By the arena's clock, so that a wrong one here does not matter.
Result<std::string> own_name(const Signer& signer) {
  return signer.arena.get("/api/status")
      .and_then([&](const Json& status) {
        const std::string now = text_at(status, "/now");
        return signer.post("/api/authors/whoami", server::whoami_text(now), {{"at", now}});
      })
      .transform([](const Json& reply) { return text_at(reply, "/name"); });
}

Result<Json> end_link(const Signer& signer, const std::string& author) {
  return signer.arena.get("/api/authors/" + author).and_then([&](const Json& page) -> Result<Json> {
    const std::string since = text_at(page, "/sponsor/since");
    if (since.empty())
      return failure("not_linked", text_at(page, "/name") + " has no sponsor",
                     "There is nothing to do.");
    return signer.post("/api/sponsor-link/remove", server::unlink_text(author, since),
                       {{"author", author}});
  });
}

void show_link(const Console& console, const Json& reply) {
  const std::string sponsor = text_at(reply, "/sponsor/name");
  console.line(std::format("{} is linked to {}.", text_at(reply, "/author"),
                           sponsor.empty() ? "no sponsor" : sponsor));
  console.json(reply);
}

}  // namespace

Result<> link_sponsor(const Arguments& arguments, const Console& console) {
  const std::string& code = arguments.sponsor.code;
  return signer_of(arguments)
      .and_then([&](const Signer& signer) {
        return signer.post("/api/sponsor-link", server::link_text(code), {{"code", code}});
      })
      .transform([&](const Json& reply) { show_link(console, reply); });
}

Result<> unlink_sponsor(const Arguments& arguments, const Console& console) {
  const std::optional<std::string>& named = arguments.entry.author;
  return signer_of(arguments)
      .and_then([&](const Signer& signer) {
        return (named ? *named : own_name(signer)).and_then([&](const std::string& author) {
          return end_link(signer, author);
        });
      })
      .transform([&](const Json& reply) { show_link(console, reply); });
}

}  // namespace drydock::cli
