#include "drydock/aotc/sha256.h"
#include "drydock/contract/text.h"
#include "forum/characters.h"
#include "identity/crypto.h"
#include "operators/action.h"
#include "sponsors/links.h"
#include "sponsors/logos.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr std::string_view kSponsorHint = "See `drydock admin sponsor list`, and its --help.";
constexpr std::size_t kMostNameCharacters = 60;

Answer<> check_sponsor_name(const Moment& at, const std::string& name) {
  const Text text = from_utf8(name).value_or(U"");
  if (folded(text).empty() || text.size() > kMostNameCharacters || trimmed(name) != name ||
      std::ranges::any_of(text, is_control))
    return refuse("bad_request",
                  std::format("A sponsor's name is one line of 1 to {} characters, with no space "
                              "around it",
                              kMostNameCharacters));
  if (!sponsors_where(at, "name = ?", {name}).empty())
    return refuse("bad_request",
                  std::format("There is a sponsor called {} already", in_quotes(name)));
  return check_controls(text, "The name").and_then([&] {
    return check_invisibles(text, "The name");
  });
}

// No other order of day, month and year can be told from its like.
Answer<Time> day_called(const std::string& text) {
  if (const auto day = parse_time(text); day && day_text(*day) == text) return *day;
  return refuse("bad_request", in_quotes(text) + " is not a day like 2030-12-31");
}

Answer<Sign> sign_over(const SignDays& days) {
  return day_called(days.first).and_then([&](Time first) {
    return day_called(days.last).and_then([&](Time last) -> Answer<Sign> {
      if (last < first) return refuse("bad_request", "The sign's last day is before its first");
      return Sign{first, last + kDay};
    });
  });
}

void put_up(Sql& sql, Id sponsor, const Sign& sign) {
  sql.run("REPLACE INTO signs VALUES (?, ?, ?)", {sponsor, sign.up_at, sign.down_at});
}

std::string sponsor_line(const Moment& at, Id id) {
  const Sponsor sponsor = sponsor_with_id(at, id);
  std::string signs;
  for (const auto& [up_at, down_at] : signs_of(at.sql, sponsor))
    signs += std::format("{}{} to {}", signs.empty() ? "" : ", ", day_text(up_at),
                         day_text(down_at - kDay));
  return std::format("{} is {}live. Its signs: {}.", sponsor.name, sponsor.is_live ? "" : "not ",
                     signs.empty() ? "none" : signs);
}

Json with_token(const std::string& message, const std::string& token) {
  return {
      {"message", std::format("{}\nIts token for /sponsors, shown only now: {}", message, token)},
      {"token", token}};
}

std::string new_token() { return to_base64url(random_bytes(kKeyBytes)); }

Told act_on_sponsor(const Arena& arena, const std::string& name,
                    const std::function<Answer<Json>(const Moment&, Id)>& action) {
  return act_on(arena, kSponsorHint, [&](const Moment& at) -> Answer<Json> {
    const std::vector<Sponsor> found = sponsors_where(at, "name = ?", {name});
    if (found.empty()) return refuse("not_found", "There is no sponsor called " + in_quotes(name));
    return action(at, found.front().id);
  });
}

}  // namespace

Told SponsorAdmin::add(const std::string& name, const SignDays& days) const {
  return act_on(arena_, kSponsorHint, [&](const Moment& at) {
    return check_sponsor_name(at, name)
        .and_then([&] { return sign_over(days); })
        .transform([&](const Sign& sign) {
          const std::string token = new_token();
          const Id id =
              at.sql.number("INSERT INTO sponsors (name, token_hash) VALUES (?, ?) RETURNING id",
                            {name, sha256(token)});
          put_up(at.sql, id, sign);
          return with_token(sponsor_line(at, id), token);
        });
  });
}

Told SponsorAdmin::replace_token(const std::string& name) const {
  return act_on_sponsor(arena_, name, [&](const Moment& at, Id id) {
    const std::string token = new_token();
    at.sql.run("UPDATE sponsors SET token_hash = ? WHERE id = ?", {sha256(token), id});
    at.sql.run("DELETE FROM sponsor_codes WHERE sponsor = ?", {id});
    return with_token(std::format("The old token of {}, and its codes, work no more.", name),
                      token);
  });
}

Told SponsorAdmin::list() const {
  return arena_.read([](const Moment& at) {
    const std::vector<Sponsor> sponsors = sponsors_where(at, "TRUE ORDER BY name");
    std::string message = std::format("Sponsors: {}.", sponsors.size());
    Json rows = Json::array();
    for (const Sponsor& sponsor : sponsors) {
      Json& row = rows.emplace_back(Json{{"name", sponsor.name},
                                         {"live", sponsor.is_live},
                                         {"signs", Json::array()},
                                         {"authors", Json::array()}});
      for (const auto& [up_at, down_at] : signs_of(at.sql, sponsor))
        row["signs"].push_back({{"first", day_text(up_at)}, {"last", day_text(down_at - kDay)}});
      message += '\n' + sponsor_line(at, sponsor.id);
      for (const Author& author : authors_of(at.sql, sponsor)) {
        row["authors"].push_back(author.name);
        message += "\n  " + author.name;
      }
    }
    return Json{{"message", message}, {"sponsors", std::move(rows)}};
  });
}

Told SponsorAdmin::remove(const std::string& name) const {
  return act_on_sponsor(arena_, name, [&](const Moment& at, Id id) {
    at.sql.run("DELETE FROM sponsors WHERE id = ?", {id});
    return saying(name + " is removed, with its links and logos.");
  });
}

Told SponsorAdmin::add_sign(const std::string& name, const SignDays& days) const {
  return act_on_sponsor(arena_, name, [&](const Moment& at, Id id) {
    return sign_over(days).transform([&](const Sign& sign) {
      put_up(at.sql, id, sign);
      return saying(sponsor_line(at, id));
    });
  });
}

Told SponsorAdmin::remove_sign(const std::string& name, const std::string& first_day) const {
  return act_on_sponsor(arena_, name, [&](const Moment& at, Id id) {
    return day_called(first_day).and_then([&](Time day) -> Answer<Json> {
      if (at.sql.run("DELETE FROM signs WHERE sponsor = ? AND up_at = ?", {id, day}) == 0)
        return refuse("not_found", std::format("No sign of {} starts on {}", name, first_day));
      return saying(sponsor_line(at, id));
    });
  });
}

Told SponsorAdmin::logos(const std::optional<Path>& folder) const {
  if (std::error_code ignored; folder) create_directories(*folder, ignored);
  return arena_.read([&](const Moment& at) -> Told {
    const auto all =
        at.sql.all<Id, std::string>("SELECT engine, image FROM logos ORDER BY set_at DESC");
    std::string message = std::format("Logos: {}.", all.size());
    Json rows = Json::array();
    for (const auto& [id, image] : all) {
      const Entry engine = engine_with_id(at.sql, id);
      const Logo logo = logo_of(at, engine).value();
      if (folder)
        if (auto saved = replace_file(*folder / (engine.name + ".webp"), image); !saved)
          return std::unexpected(saved.error());
      rows.push_back({{"engine", engine.name},
                      {"sponsor", logo.sponsor.name},
                      {"setAt", iso_text(logo.set_at)},
                      {"url", logo.path()}});
      message += std::format("\n{}  {}, by {}: {}", day_text(logo.set_at), engine.name,
                             logo.sponsor.name, logo.path());
    }
    return Json{{"message", message}, {"logos", std::move(rows)}};
  });
}

Told SponsorAdmin::remove_logo(const std::string& engine) const {
  return act_on(arena_, "See `drydock admin sponsor logos`.", [&](const Moment& at) {
    return find_engine(at.sql, engine).and_then([&](const Entry& entry) -> Answer<Json> {
      if (!erase_logo(at.sql, entry)) return refuse("not_found", engine + " has no logo");
      return saying(std::format("The logo of {} is removed.", engine));
    });
  });
}

}  // namespace drydock::server
