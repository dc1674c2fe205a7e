// The sponsors' portal, and an author's side of a link.

#include "api/views.h"
#include "drydock/server/identity.h"
#include "sponsors/links.h"
#include "sponsors/logos.h"

namespace drydock::server {
namespace {

Json linked_author_json(const Moment& at, const Author& author) {
  Json engines = Json::array();
  for (const Entry& engine : engines_where(at.sql, "author = ? ORDER BY e.id DESC", {author.id}))
    engines.push_back({{"name", engine.name},
                       {"game", name_of(engine.game)},
                       {"active", engine.is_active()},
                       {"hasLogo", logo_of(at, engine).has_value()},
                       {"logo", logo_json(at, engine)}});
  return {{"name", author.name},
          {"since", iso_text(link_of(at, author).value().since)},
          {"engines", std::move(engines)}};
}

Answer<Reply> portal_reply(const Moment& at, const Sponsor& sponsor) {
  Json signs = Json::array();
  for (const auto& [up_at, down_at] : signs_of(at.sql, sponsor))
    signs.push_back({{"from", iso_text(up_at)}, {"until", iso_text(down_at)}});
  Json authors = Json::array();
  for (const Author& author : authors_of(at.sql, sponsor))
    authors.push_back(linked_author_json(at, author));
  return json_reply({{"name", sponsor.name},
                     {"live", sponsor.is_live},
                     {"signs", std::move(signs)},
                     {"limits",
                      {{"authors", at.config.sponsor_authors},
                       {"logoBytes", at.config.logo_bytes},
                       {"logoWidth", at.config.logo_width},
                       {"logoHeight", at.config.logo_height}}},
                     {"authors", std::move(authors)}});
}

Answer<Reply> as_sponsor(const Call& call,
                         const std::function<Answer<Reply>(const Moment&, const Sponsor&)>& act) {
  const auto work = [&](const Moment& at) {
    return sponsor_with_token(at, bearer_token(call.request)).and_then([&](const Sponsor& sponsor) {
      return act(at, sponsor);
    });
  };
  return call.request.method == "GET" ? call.arena.read(work) : call.arena.write(work);
}

// The portal's changes answer with the portal as it then is.
Answer<Reply> change_portal(const Call& call,
                            const std::function<Answer<>(const Moment&, const Sponsor&)>& change) {
  return as_sponsor(call, [&](const Moment& at, const Sponsor& sponsor) {
    return change(at, sponsor).and_then([&] { return portal_reply(at, sponsor); });
  });
}

Answer<Reply> change_link(
    const Call& call,
    const std::function<Answer<Author>(const Moment&, std::string_view)>& change) {
  return call.arena.write([&](const Moment& at) {
    return change(at, call.request.header(kAuthorHeader).value_or(""))
        .transform([&](const Author& author) {
          return json_reply(
              {{"ok", true}, {"author", author.name}, {"sponsor", sponsor_json(at, author)}});
        });
  });
}

}  // namespace

Json sponsor_json(const Moment& at, const std::optional<Author>& author) {
  const auto link = author ? link_of(at, *author) : std::nullopt;
  if (!link) return nullptr;
  return {{"name", link->sponsor.name},
          {"live", link->sponsor.is_live},
          {"since", iso_text(link->since)}};
}

Json logo_json(const Moment& at, const Entry& engine) {
  const auto logo = logo_of(at, engine);
  if (!logo || !logo->sponsor.is_live) return nullptr;
  return {{"url", logo->path()},
          {"width", logo->width},
          {"height", logo->height},
          {"sponsor", logo->sponsor.name}};
}

Answer<Reply> post_sponsor_link(const Call& call) {
  const auto code = string_in(call.request, "code");
  if (!code) return refuse("bad_request", "The body must be a JSON object with the string `code`");
  return change_link(call, [&](const Moment& at, std::string_view header) {
    return link_author(at, header, *code);
  });
}

Answer<Reply> post_sponsor_unlink(const Call& call) { return change_link(call, leave_sponsor); }

Answer<Reply> get_portal(const Call& call) { return as_sponsor(call, portal_reply); }

Answer<Reply> post_sponsor_code(const Call& call) {
  return as_sponsor(call, [](const Moment& at, const Sponsor& sponsor) {
    const auto [code, expires_at] = issue_code(at, sponsor);
    return json_reply({{"code", code}, {"expiresAt", iso_text(expires_at)}}, 201);
  });
}

Answer<Reply> delete_sponsored_author(const Call& call) {
  return change_portal(call, [&](const Moment& at, const Sponsor& sponsor) {
    return drop_author(at, sponsor, call.request.arguments[0]);
  });
}

Answer<Reply> post_logo(const Call& call) {
  return change_portal(call, [&](const Moment& at, const Sponsor& sponsor) {
    return set_logo(at, sponsor, call.request.arguments[0], call.request.body);
  });
}

Answer<Reply> delete_logo(const Call& call) {
  return change_portal(call, [&](const Moment& at, const Sponsor& sponsor) {
    return take_logo_down(at, sponsor, call.request.arguments[0]);
  });
}

Answer<Reply> get_contacts(const Call& call) {
  return as_sponsor(call, [](const Moment& at, const Sponsor& sponsor) {
    return contacts_for(at.sql, sponsor).transform([](const std::vector<Contact>& contacts) {
      Json rows = Json::array();
      for (const auto& [engine, address] : contacts)
        rows.push_back({{"engine", engine.name},
                        {"game", name_of(engine.game)},
                        {"active", engine.is_active()},
                        {"author", engine.author ? Json(engine.author->name) : Json()},
                        {"license", engine.license},
                        {"contact", address}});
      return json_reply({{"contacts", std::move(rows)}});
    });
  });
}

Answer<Reply> get_logo(const Call& call) {
  auto image =
      call.arena.read([&](const Moment& at) { return logo_image(at, call.request.arguments[0]); });
  if (!image) return nothing_at(call.request.path);
  return text_reply(std::move(*image), "image/webp");
}

}  // namespace drydock::server
