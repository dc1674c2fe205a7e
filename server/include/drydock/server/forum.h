// What authors send to the forum and about sponsors, and the texts that they sign, for both ends of
// a request.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "drydock/contract/error.h"

namespace drydock::server {

inline constexpr std::array<std::string_view, 5> kCategories{"announcements", "rejections", "bugs",
                                                             "rules", "ideas"};
inline constexpr std::array<std::string_view, 4> kReportReasons{"spam", "abuse", "personal",
                                                                "other"};
inline constexpr std::string_view kConsent = "not-trolling-advertising-or-solicitation";

// A post as it is sent. What is left out is empty.
struct Draft {
  // A reply has a thread, and a new thread has a category.
  std::optional<std::int64_t> thread;
  std::string category;
  std::string title;
  std::string body;
  std::string engine;
  std::string game;
  std::string wasm_sha256;
  std::string consent;
};

// Each has a line of consent only if the draft has one.
std::string post_text(const Draft& draft, std::string_view pow);
std::string edit_text(std::int64_t post, std::int64_t edit, const Draft& draft,
                      std::string_view pow);

std::string deletion_text(std::int64_t post);
std::string report_text(std::int64_t post, std::string_view reason);
std::string link_text(std::string_view code);
std::string unlink_text(std::string_view author, std::string_view since);

// Text that a person saved or typed, without its byte order mark. It must be UTF-8, or the error's
// code is `bad_text` and its message starts with `what`.
Result<std::string> saved_text(std::string_view bytes, std::string_view what);

}  // namespace drydock::server
