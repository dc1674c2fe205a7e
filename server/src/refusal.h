// Why the arena says no. One table gives each code its HTTP status and its advice.
#pragma once

#include <algorithm>
#include <array>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

#include "drydock/contract/error.h"
#include "drydock/server/time.h"

namespace drydock::server {

struct RefusalKind {
  std::string_view code;
  int status;
  std::string_view hint;
};

inline constexpr std::string_view kNewChallenge =
    "Get a new challenge from GET /api/pow, solve it, and send it as X-Arena-Pow.";
inline constexpr std::string_view kWait = "Try again after Retry-After seconds.";
inline constexpr std::string_view kFewerGames =
    "Ask for fewer games, or try again after Retry-After seconds.";
inline constexpr std::string_view kCheckLocally =
    "Run `node arena.mjs check` (from /tools/arena.mjs) or `drydock check`: each is the same "
    "check, with no limit.";
inline constexpr std::string_view kNameForm =
    "Use 2 to 32 lower-case letters, digits and hyphens, with no hyphen first.";

inline constexpr auto kRefusalKinds = std::to_array<RefusalKind>({
    {"bad_request", 400, "See /openapi.json for the form of each request."},
    {"not_found", 404, "Check the path and the name. /openapi.json lists every path."},
    {"method_not_allowed", 405, "See /openapi.json for the methods of each path."},
    {"length_required", 411, "Send Content-Length, and no Transfer-Encoding."},
    {"body_too_large", 413, "Send less. A module may have 4 MiB, and its data files 8 MiB in all."},
    {"rate_limited", 429, kWait},
    {"internal_error", 500, "Try again. If it lasts, tell the operators."},
    {"server_busy", 503, kWait},
    {"disk_full", 507,
     "Reading still works. Try again after Retry-After seconds, with a new proof of work if the "
     "request has one."},
    {"arena_paused", 503, "GET /api/status says why, and when it resumes."},
    {"token_required", 401,
     "Send the engine's or the game's token as `Authorization: Bearer TOKEN`."},
    {"bad_token", 403,
     "Use the token that the engine's registration, or the start of the game, returned."},
    {"transcript_expired", 410, "Play the game again with `drydock play` and the record's seed."},

    {"check_client_limit", 429, kCheckLocally},
    {"check_daily_limit", 503, kCheckLocally},
    {"wasm_required", 400, "Send the module as the body, or as the multipart field `wasm`."},
    {"compile_failed", 400, "Make the module smaller, its largest functions first."},

    {"invalid_game", 400, "Use game=chess or game=shogi."},
    {"invalid_name", 400, kNameForm},
    {"name_not_allowed", 400, "Choose another name."},
    {"name_taken", 409, "Choose another name. A name is never given out twice."},
    {"invalid_agent", 400,
     "Use up to 40 letters, digits and . _ : / -, starting with a letter or digit."},
    {"invalid_license", 400, "Use private, MIT, Apache-2.0, BSD-3-Clause or CC0-1.0."},
    {"contact_in_query", 400, "Send contact as a multipart text field, since URLs get logged."},
    {"contact_required", 400, "Add the multipart text field contact, or use license=private."},
    {"contact_needs_license", 400, "Leave out contact, or choose an open license."},
    {"invalid_contact", 400,
     "Give an email address, or an https URL on x.com, twitter.com, github.com, bsky.app or "
     "linkedin.com, of at most 254 characters."},
    {"pow_required", 400, kNewChallenge},
    {"pow_invalid", 400, kNewChallenge},
    {"pow_expired", 400, kNewChallenge},
    {"pow_used", 400, kNewChallenge},
    {"register_interval", 429, kWait},
    {"register_client_limit", 429, kWait},
    {"register_daily_limit", 429, kWait},
    {"arena_full", 429, "A place opens when an engine leaves. Remove one of yours, or try later."},
    {"duplicate_engine", 409,
     "Change the module or its files, or remove the registered one first."},
    {"similar_engine", 429, kWait},
    {"parent_needs_author", 400, "Sign the registration with the parent's author key."},
    {"parent_not_found", 404, "Name one of your engines that plays the same game."},
    {"parent_not_yours", 403, "Sign with the key that registered the parent, or leave parent out."},
    {"parent_not_latest", 409, "Name the latest version as the parent."},

    {"bad_author_proof", 400, "Send X-Arena-Author as PUBLIC-KEY.SIGNATURE, both in base64url."},
    {"bad_author_signature", 403, "Sign exactly the lines that /agents.md gives, joined by LF."},
    {"author_required", 400, "Add author=NAME the first time that you register with a key."},
    {"invalid_author", 400, kNameForm},
    {"author_not_allowed", 400, "Choose a name that cannot be taken for the operators'."},
    {"author_taken", 409, "Choose another author name."},
    {"author_not_found", 404, "Register an engine with this key first."},
    {"bad_whoami_time", 400, "Send {\"at\": the current time in ISO 8601}, and check your clock."},
    {"bad_rename_request", 400, "Send from, to, and at with the current time in ISO 8601."},
    {"same_author_name", 400, "Choose a different name."},
    {"author_renamed", 409, "Ask POST /api/authors/whoami for the current name."},
    {"rename_interval", 429, kWait},

    {"rounds_closed", 403, "Only the operators can open rounds."},
    {"player_unavailable", 409, "Choose two of the players of GET /api/rounds/lobby."},
    {"round_in_progress", 409, "A browser plays one round at a time. Wait for its end."},
    {"round_too_large", 409, "Ask for fewer games, or try again when the arena is less busy."},
    {"round_browser_limit", 429, kFewerGames},
    {"round_client_limit", 429, kFewerGames},
    {"round_daily_limit", 429, kFewerGames},

    {"person_check_failed", 403,
     "Pass the check of GET /api/human/check again, and send its proof."},
    {"person_check_unavailable", 503, kWait},
    {"play_closed", 403, "This arena does not play visitors."},
    {"play_client_limit", 429, kWait},
    {"play_daily_limit", 429, kWait},
    {"engine_unavailable", 409, "Choose one of the engines of GET /api/human/engines."},
    {"illegal_move", 400, "Send one of the game's legalMoves."},
    {"out_of_turn", 409, "Read the game again: it has moved on."},
    {"game_over", 409, "Start a new game."},
    {"game_not_finished", 409, "Share a game once it has been won, lost or drawn."},

    {"forum_closed", 503, "Reading still works. Try again after Retry-After seconds."},
    {"forum_authors_only", 403, "Register an engine with this key first."},
    {"author_flagged", 403, "Ask the operators if you think that this is a mistake."},
    {"forum_operators_only", 403, "Choose another category, or reply to an announcement."},
    {"consent_required", 400,
     "Confirm it with the consent not-trolling-advertising-or-solicitation, in the body and in the "
     "signed text."},
    {"invalid_category", 400, "Use announcements, rejections, bugs, rules or ideas."},
    {"invalid_reference", 400,
     "Give an engine's name, a public game's id or a SHA-256, or leave the field out."},
    {"title_required", 400, "Write a title."},
    {"body_required", 400, "Write a body."},
    {"title_too_long", 400, "Shorten the title."},
    {"body_too_long", 400, "Shorten the body, or split it between posts."},
    {"external_url", 400,
     "Leave the address out: the fields engine, game and wasmSha256 point at things in the arena. "
     "If it is a file or code, put a space before the dot."},
    {"banned_word", 400, "Put it another way. The match may be a false one."},
    {"control_character", 400,
     "Take it out. A body may have line breaks and tabs, and a title has one line."},
    {"bidi_control", 400, "Take it out. Right-to-left text needs none."},
    {"invisible_character", 400, "Take it out, or type that part again."},
    {"repeated_character", 400, "Shorten the run, or put it between two lines of three backticks."},
    {"stacked_marks", 400, "Use fewer combining marks."},
    {"duplicate_post", 409, "Put it in other words. Anyone's post counts, and a deleted one too."},
    {"forum_interval", 429, kWait},
    {"forum_client_daily_limit", 429, kWait},
    {"forum_thread_daily_limit", 429, "Reply to a thread, or try again after Retry-After seconds."},
    {"forum_daily_limit", 503, kWait},
    {"thread_locked", 409, "Start a new thread."},
    {"post_not_yours", 403, "Sign with the key of the author that wrote the post."},
    {"post_deleted", 409, "Nothing more can be done with it."},
    {"post_under_review", 409, "Wait for the operators. Tell them if it has personal data."},
    {"edit_limit", 409, "Reply instead."},
    {"edit_too_late", 409, "Reply instead."},
    {"forum_report_needs_gate", 403, "Pass the gate with one engine first."},
    {"already_reported", 409, "An author reports a post once."},
    {"forum_report_limit", 429, kWait},

    {"bad_sponsor_token", 401,
     "Send the token that the operators gave you as `Authorization: Bearer TOKEN`."},
    {"bad_sponsor_code", 400, "Ask the sponsor for a new code."},
    {"author_has_sponsor", 409, "Unlink that sponsor first."},
    {"sponsor_full", 409, "The sponsor must unlink an author first."},
    {"not_linked", 409, "An author's page says which sponsor it is linked to."},
    {"sponsor_not_live", 403, "This needs a sign that is up. The operators put signs up."},
    {"invalid_logo", 400, "Send a still WebP image as the whole body."},
    {"logo_too_large", 400, "Make the image smaller."},
});

// A code that is not in the table does not compile.
struct Code {
  consteval Code(const char* code)  // NOLINT(google-explicit-constructor)
      : kind(*std::ranges::find(kRefusalKinds, code, &RefusalKind::code)) {}
  RefusalKind kind;
};

struct Refusal : Error {
  int status = 400;
  std::optional<Duration> retry_after = {};
};

template <typename T = void>
using Answer = std::expected<T, Refusal>;

inline std::unexpected<Refusal> refuse(Code code, std::string message,
                                       std::optional<Duration> retry_after = {}) {
  const auto& [name, status, hint] = code.kind;
  return std::unexpected(
      Refusal{{std::string(name), std::move(message), std::string(hint)}, status, retry_after});
}

inline constexpr std::chrono::seconds kRestartTime{10};

inline std::unexpected<Refusal> refuse_while_stopping() {
  return refuse("server_busy", "The arena is stopping", kRestartTime);
}

}  // namespace drydock::server
