#include "forum/writing.h"

#include <format>

#include "arena/authors.h"
#include "arena/challenges.h"

namespace drydock::server {
namespace {

constexpr std::chrono::hours kWhenToTryAClosedForum{1};

Answer<> check_place(const Moment& at, const Draft& draft) {
  if (draft.thread)
    return find_thread(at.sql, *draft.thread).and_then([&](const Thread& thread) {
      return check_thread_is_open(at.config, thread);
    });
  if (draft.category == "announcements")
    return refuse("forum_operators_only", "Only the operators start threads in announcements");
  return check_category(draft.category);
}

Answer<> check_is_own(const Post& post, const Writer& writer) {
  if (post.is_by(writer.author)) return check_is_shown(post);
  return refuse("post_not_yours", std::format("Post {} is not {}'s", post.id, writer.author.name));
}

Answer<> check_is_editable(const Moment& at, const Post& post) {
  if (post.edits >= at.config.forum_edits)
    return refuse("edit_limit",
                  std::format("A post can be edited {} times", at.config.forum_edits));
  if (!editable_until(at, post))
    return refuse("edit_too_late",
                  std::format("A post can be edited for {} hours", at.config.forum_edit_hours));
  return check_thread_is_open(at.config, find_thread(at.sql, post.thread).value());
}

// Each author reports a post once, so distinct networks are distinct authors too.
Answer<bool> add_report(const Moment& at, const Writer& writer, Id post, std::string_view reason) {
  if (at.sql.run("INSERT OR IGNORE INTO reports VALUES (?, ?, ?, ?)",
                 {post, writer.author.id, reason, writer.network}) == 0)
    return refuse("already_reported",
                  std::format("{} has reported post {} before", writer.author.name, post));
  note_act(at, writer, kReportAct, post);
  return at.sql.run(
             "UPDATE posts SET is_hidden = TRUE WHERE id = ?1 AND "
             "(SELECT count(DISTINCT network) FROM reports WHERE post = ?1) >= ?2",
             {post, at.config.reports_to_hide}) != 0;
}

}  // namespace

Answer<Writer> Forum::writer_of(std::string_view text) const {
  auto author = read_author_proof(sender_.author_proof).and_then([&](const AuthorProof& proof) {
    return signer_of(at_, proof, text);
  });
  if (!author && author.error().code == "author_not_found")
    return refuse("forum_authors_only", author.error().message);
  if (author && author->is_flagged)
    return refuse("author_flagged", std::format("{} is flagged", author->name));
  return author.transform([&](const Author& found) { return Writer{found, sender_.network}; });
}

Answer<Post> Forum::with_proofs(const Draft& draft, const TextOf& text_of,
                                const std::function<Answer<Post>(const Writer&)>& write) const {
  if (!is_forum_open(at_.sql))
    return refuse("forum_closed", "The operators have closed posting", kWhenToTryAClosedForum);
  if (draft.consent != kConsent) return refuse("consent_required", "The request has no consent");
  const auto proof = check_proof(at_, secret_, sender_.pow, at_.config.pow_bits);
  if (!proof) return std::unexpected(proof.error());
  if (!proof->is_solved) return refuse("pow_required", "Nobody may skip the work in the forum");

  const auto writer = writer_of(text_of(draft));
  if (!writer && writer.error().code == "bad_author_signature") {
    Draft unconfirmed = draft;
    unconfirmed.consent.clear();
    if (writer_of(text_of(unconfirmed)))
      return refuse("consent_required", "The signed text has no line of consent");
  }
  auto post = writer.and_then(write);
  if (post) spend(at_, *proof);
  return post;
}

Answer<Post> Forum::publish(const Draft& draft) const {
  const auto text_of = [&](const Draft& one) { return post_text(one, sender_.pow); };
  return with_proofs(draft, text_of, [&](const Writer& writer) {
    const bool is_first = !draft.thread;
    return check_place(at_, draft)
        .and_then([&] { return content_of(at_.sql, rules_, draft, is_first); })
        .and_then([&](const Content& content) {
          const std::string fingerprint = fingerprint_of(*content.body);
          return check_is_new(at_, fingerprint, {})
              .and_then([&] { return check_may_post(at_, writer, is_first); })
              .transform([&] {
                const Id author = writer.author.id;
                Post post = add_post(
                    at_, is_first ? add_thread(at_, draft.category, author) : *draft.thread, author,
                    content);
                note_act(at_, writer, is_first ? kThreadAct : kReplyAct, post.id, fingerprint);
                return post;
              });
        });
  });
}

Answer<Post> Forum::edit(Id id, const Draft& draft) const {
  const auto post = find_post(at_.sql, id);
  if (!post) return post;
  const auto text_of = [&](const Draft& one) {
    return edit_text(id, post->edits + 1, one, sender_.pow);
  };
  return with_proofs(draft, text_of, [&](const Writer& writer) {
    const bool has_title = post->is_first() && !draft.title.empty();
    return check_is_own(*post, writer)
        .and_then([&] { return check_is_editable(at_, *post); })
        .and_then([&] { return content_of(at_.sql, rules_, draft, has_title); })
        .and_then([&](const Content& content) {
          const std::string fingerprint = fingerprint_of(*content.body);
          return check_is_new(at_, fingerprint, id).and_then([&] {
            at_.sql.run(
                "UPDATE posts SET title = coalesce(?, title), body = ?, edits = edits + 1, "
                "edited_at = ? WHERE id = ?",
                {content.title, content.body, at_.now, id});
            note_act(at_, writer, kEditAct, id, fingerprint);
            return find_post(at_.sql, id);
          });
        });
  });
}

Answer<bool> Forum::withdraw(Id id) const {
  return writer_of(deletion_text(id)).and_then([&](const Writer& writer) {
    return find_post(at_.sql, id).and_then([&](const Post& post) {
      return check_is_own(post, writer).and_then([&]() -> Answer<bool> {
        const bool is_whole = takes_thread_along(at_.sql, post);
        if (is_whole && find_thread(at_.sql, post.thread)->awaits_review)
          return refuse("post_under_review",
                        "The thread would go too, and has a post that the operators must review");
        is_whole ? erase_thread(at_.sql, post.thread) : erase_post(at_.sql, post);
        return is_whole;
      });
    });
  });
}

Answer<bool> Forum::report(Id id, std::string_view reason) const {
  if (!std::ranges::contains(kReportReasons, reason))
    return refuse("bad_request", "The reason must be spam, abuse, personal or other");
  return writer_of(report_text(id, reason)).and_then([&](const Writer& writer) -> Answer<bool> {
    if (writer.is_newcomer())
      return refuse("forum_report_needs_gate",
                    std::format("{} has no engine past the gate", writer.author.name));
    return find_post(at_.sql, id)
        .and_then([&](const Post& post) -> Answer<> {
          if (post.is_by(writer.author))
            return refuse("bad_request", "An author cannot report its own post");
          return check_is_shown(post);
        })
        .and_then([&] { return check_may_report(at_, writer); })
        .and_then([&] { return add_report(at_, writer, id, reason); });
  });
}

std::optional<Time> editable_until(const Moment& at, const Post& post) {
  const Time end = post.created_at + std::chrono::hours(at.config.forum_edit_hours);
  if (!post.author || !check_is_shown(post) || post.edits >= at.config.forum_edits || at.now >= end)
    return {};
  return end;
}

}  // namespace drydock::server
