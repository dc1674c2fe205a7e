#include "arena/authors.h"

#include "api/views.h"
#include "drydock/contract/text.h"

namespace drydock::server {
namespace {

Answer<Reply> about_author(const Call& call, const auto& describe) {
  return call.arena.read([&](const Moment& at) -> Answer<Reply> {
    const std::string& name = call.request.arguments[0];
    const auto author = author_named(at.sql, name);
    if (!author) return refuse("not_found", "There is no author called " + in_quotes(name));
    Json engines = Json::array();
    const std::vector<Entry> entries =
        engines_where(at.sql, "author = ? ORDER BY e.id", {author->id});
    for (const Entry& engine : entries)
      engines.push_back({{"name", engine.name},
                         {"game", name_of(engine.game)},
                         {"line", or_null(engine_name(at.sql, engine.line))},
                         {"registeredAt", iso_text(engine.registered_at)},
                         {"active", engine.is_active()}});
    return json_reply(describe(at, *author, entries, std::move(engines)));
  });
}

// Why it was lost is not public.
Json path_json(Verification verification) {
  if (verification.state == Verification::State::NoGatePass) return {{"code", "no_gate_pass"}};
  if (verification.state != Verification::State::GateTooRecent) return nullptr;
  return {{"code", "gate_too_recent"}, {"from", iso_text(verification.from)}};
}

}  // namespace

Answer<Reply> get_author(const Call& call) {
  return about_author(
      call, [&](const Moment& at, const Author& author, const auto& entries, Json engines) {
        for (auto&& [engine, row] : std::views::zip(entries, engines))
          row.update(rating_json(call.published.standings.of(engine)));
        const Verification verification = verification_of(author, at.config, at.now);
        return Json{{"name", author.name},
                    {"createdAt", iso_text(author.created_at)},
                    {"verified", verification.is_verified()},
                    {"verifiedPath", path_json(verification)},
                    {"sponsor", sponsor_json(at, author)},
                    {"engines", std::move(engines)}};
      });
}

Answer<Reply> get_author_history(const Call& call) {
  return about_author(call, [](const Moment& at, const Author& author, const auto&, Json engines) {
    return Json{{"engines", std::move(engines)},
                {"points", history_json(at.sql, "author = ?", {author.id})}};
  });
}

Answer<Reply> post_whoami(const Call& call) {
  const Request& request = call.request;
  return call.arena.read([&](const Moment& at) {
    return whoami(at, request.header(kAuthorHeader).value_or(""), string_in(request, "at"))
        .transform([&](const Author& author) {
          return json_reply(
              {{"name", author.name},
               {"verified", verification_of(author, at.config, at.now).is_verified()}});
        });
  });
}

Answer<Reply> post_rename(const Call& call) {
  const Request& request = call.request;
  const RenameRequest wanted{string_in(request, "from"), string_in(request, "to"),
                             string_in(request, "at")};
  return call.arena.write([&](const Moment& at) {
    return rename_author(at, request.header(kAuthorHeader).value_or(""), wanted).transform([&] {
      return json_reply({{"name", *wanted.to}});
    });
  });
}

}  // namespace drydock::server
