#include "forum/allowances.h"

#include <format>

#include "arena/authors.h"

namespace drydock::server {
namespace {

struct Allowance {
  std::string_view whose;
  std::int64_t seconds_apart;
  std::int64_t posts;
  std::int64_t threads;
};

Allowance allowance_of(const Moment& at, const Writer& writer) {
  const Config& c = at.config;
  if (writer.is_newcomer())
    return {"An author with no engine past the gate, with those on its network,",
            c.newcomer_post_seconds, c.newcomer_posts_per_day, c.newcomer_threads_per_day};
  if (verification_of(writer.author, c, at.now).is_verified())
    return {"A Verified author", c.verified_post_seconds, c.verified_posts_per_day,
            c.verified_threads_per_day};
  return {"An author", c.author_post_seconds, c.author_posts_per_day, c.author_threads_per_day};
}

struct Output {
  std::int64_t posts = 0;
  std::int64_t threads = 0;
  std::int64_t newcomers_threads = 0;
  std::optional<Time> last;
};

// Today's posts that `condition` picks, and the last of them today or before.
Output output_of(const Moment& at, const std::string& condition, Parameters parameters) {
  parameters.insert(parameters.begin(), at.today());
  Output output;
  at.sql.each(R"(SELECT sum(made_at >= ?1), sum(made_at >= ?1 AND kind = 'thread'),
                   sum(made_at >= ?1 AND kind = 'thread' AND is_newcomer), max(made_at)
                 FROM forum_acts WHERE kind IN ('thread', 'reply') AND )" +
                  condition,
              parameters, [&](Row row) {
                row.read(output.posts, output.threads, output.newcomers_threads, output.last);
              });
  return output;
}

Answer<> check_forum_has_room(const Moment& at, const Writer& writer, bool starts_thread) {
  const Config& config = at.config;
  const Output all = output_of(at, "TRUE", {});
  const auto full = [&](std::int64_t most, std::string_view what) {
    return refuse("forum_daily_limit", std::format("The forum has had today's {} {}", most, what),
                  at.until_tomorrow());
  };
  if (all.posts >= config.forum_posts_per_day) return full(config.forum_posts_per_day, "posts");
  if (!starts_thread) return {};
  if (all.threads >= config.forum_threads_per_day)
    return full(config.forum_threads_per_day, "new threads");
  if (writer.is_newcomer() && all.newcomers_threads >= config.forum_newcomer_threads_per_day)
    return full(config.forum_newcomer_threads_per_day,
                "new threads from authors with no engine past the gate");
  return {};
}

}  // namespace

// Keys are free, so newcomers on one network share one allowance. The longest wait is told first.
Answer<> check_may_post(const Moment& at, const Writer& writer, bool starts_thread) {
  if (auto room = check_forum_has_room(at, writer, starts_thread); !room) return room;
  const auto [whose, seconds, posts, threads] = allowance_of(at, writer);
  const Output own = output_of(at, "(author = ?2 OR (?3 AND is_newcomer AND network = ?4))",
                               {writer.author.id, writer.is_newcomer(), writer.network});
  if (own.posts >= posts)
    return refuse("forum_client_daily_limit",
                  std::format("{} may post {} times a day", whose, posts), at.until_tomorrow());
  if (starts_thread && own.threads >= threads)
    return refuse("forum_thread_daily_limit",
                  std::format("{} may start {} threads a day", whose, threads),
                  at.until_tomorrow());
  const std::chrono::seconds interval(seconds);
  if (seconds != 0 && own.last && at.now < *own.last + interval)
    return refuse("forum_interval", std::format("{} may post once in {} s", whose, seconds),
                  *own.last + interval - at.now);
  return {};
}

Answer<> check_may_report(const Moment& at, const Writer& writer) {
  const std::int64_t most = at.config.network_reports_per_day;
  if (at.sql.number(
          "SELECT count(*) FROM forum_acts WHERE made_at >= ? AND kind = ? AND network = ?",
          {at.today(), kReportAct, writer.network}) < most)
    return {};
  return refuse("forum_report_limit", std::format("A network may send {} reports a day", most),
                at.until_tomorrow());
}

Answer<> check_is_new(const Moment& at, std::string_view fingerprint, std::optional<Id> edited) {
  const std::chrono::hours span(at.config.forum_duplicate_hours);
  if (at.sql.number(
          "SELECT 1 FROM forum_acts WHERE made_at > ? AND fingerprint = ? AND post IS NOT ?",
          {at.now - span, fingerprint, edited}) == 0)
    return {};
  return refuse("duplicate_post",
                std::format("The same text was posted in the last {} hours", span.count()));
}

void note_act(const Moment& at, const Writer& writer, std::string_view kind, Id post,
              const std::optional<std::string>& fingerprint) {
  at.sql.run(
      "INSERT INTO forum_acts VALUES (?, ?, ?, ?, ?, ?, ?)",
      {at.now, kind, writer.author.id, writer.is_newcomer(), writer.network, post, fingerprint});
}

void forget_old_acts(const Moment& at) {
  const auto kept = std::max<Duration>(kDay, std::chrono::hours(at.config.forum_duplicate_hours));
  at.sql.run("DELETE FROM forum_acts WHERE made_at < ?", {at.now - kept});
}

}  // namespace drydock::server
