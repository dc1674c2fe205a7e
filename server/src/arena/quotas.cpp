#include "arena/quotas.h"

#include <format>

#include "arena/authors.h"

namespace drydock::server {
namespace {

constexpr std::chrono::hours kWhenToAskForAPlace{1};

std::string registrations(std::string_view what, std::string_view condition) {
  return std::format("SELECT {} FROM engines WHERE registered_at >= ? AND {} AND {}", what,
                     kCountsForLimits, condition);
}

// A key that has passed the gate has its own interval, and a newer one shares its network's too.
Answer<> check_interval(const Moment& at, const Network& network,
                        const std::optional<Author>& author) {
  const std::chrono::seconds interval(at.config.register_interval_seconds);
  const auto last =
      at.sql.value<Time>(registrations("max(registered_at)", "(author = ? OR network = ?)"),
                         {at.now - interval, author.transform(id_of),
                          author && author->first_pass_at ? std::nullopt : std::optional(network)});
  if (interval.count() == 0 || !last || *last + interval <= at.now) return {};
  return refuse(
      "register_interval",
      std::format("Registrations from one network or key must be {} s apart", interval.count()),
      *last + interval - at.now);
}

Answer<Place> place_today(const Moment& at, const std::optional<Author>& author) {
  const auto is_verified = [&](const std::optional<Author>& one) {
    return verification_of(one, at.config, at.now).is_verified();
  };
  const auto taken = [&](std::string_view condition) {
    return at.sql.number(registrations("count(*)", condition), {at.today()});
  };
  const std::int64_t all = at.config.registrations_per_day;
  const std::int64_t reserved = at.config.reserved_registrations_per_day;
  if (taken("TRUE") >= all)
    return refuse("register_daily_limit", std::format("Today's {} registrations are taken", all),
                  at.until_tomorrow());
  if (is_verified(author))
    return taken("took_reserved_place") < reserved ? Place::Reserved : Place::Open;
  if (taken("NOT took_reserved_place") >= all - reserved &&
      std::ranges::any_of(authors_where(at.sql, "first_pass_at IS NOT NULL"), is_verified))
    return refuse("register_daily_limit",
                  "The rest of today's registrations are for Verified authors",
                  at.until_tomorrow());
  return Place::Open;
}

}  // namespace

std::int64_t checks_today(const Moment& at) {
  return at.sql.number("SELECT sum(count) FROM checks WHERE day = ?", {at.today()});
}

std::int64_t checks_left(const Moment& at, const Network& network) {
  const std::int64_t used = at.sql.number("SELECT count FROM checks WHERE day = ? AND network = ?",
                                          {at.today(), network});
  return std::max<std::int64_t>(0, at.config.network_checks_per_day - used);
}

Answer<> check_network_has_checks(const Moment& at, const Network& network) {
  if (checks_left(at, network) > 0) return {};
  return refuse("check_client_limit",
                std::format("This network has used its {} checks for today",
                            at.config.network_checks_per_day),
                at.until_tomorrow());
}

Answer<> check_arena_has_checks(const Moment& at) {
  if (checks_today(at) < at.config.checks_per_day) return {};
  return refuse("check_daily_limit",
                "The arena has used its checks for today. Registration and games go on",
                at.until_tomorrow());
}

void count_check(const Moment& at, const Network& network) {
  at.sql.run("INSERT INTO checks VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
             {at.today(), network});
}

std::int64_t engines_past_the_gate(const Moment& at) {
  return at.sql.number(
      "SELECT count(*) FROM engines WHERE retired_at IS NULL AND passed_at IS NOT NULL AND NOT "
      "is_reference");
}

Answer<Place> find_place(const Moment& at, const Network& network,
                         const std::optional<Author>& author) {
  if (engines_past_the_gate(at) >= at.config.max_engines)
    return refuse("arena_full", std::format("The arena has its {} engines", at.config.max_engines),
                  kWhenToAskForAPlace);
  const std::int64_t most = at.config.network_registrations_per_day;
  if (at.sql.number(registrations("count(*)", "network = ?"), {at.today(), network}) >= most)
    return refuse("register_client_limit",
                  std::format("This network has made its {} registrations for today", most),
                  at.until_tomorrow());
  return place_today(at, author).and_then([&](Place place) {
    return check_interval(at, network, author).transform([&] { return place; });
  });
}

}  // namespace drydock::server
