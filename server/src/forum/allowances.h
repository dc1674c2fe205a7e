// How much may be written in the forum, and how often.
#pragma once

#include "arena/quotas.h"

namespace drydock::server {

struct Writer {
  Author author;
  Network network;

  // No engine of its has passed the gate.
  bool is_newcomer() const { return !author.first_pass_at; }
};

inline constexpr std::string_view kThreadAct = "thread";
inline constexpr std::string_view kReplyAct = "reply";
inline constexpr std::string_view kEditAct = "edit";
inline constexpr std::string_view kReportAct = "report";

Answer<> check_may_post(const Moment& at, const Writer& writer, bool starts_thread);
Answer<> check_may_report(const Moment& at, const Writer& writer);
// A post may be edited to a text that it has had.
Answer<> check_is_new(const Moment& at, std::string_view fingerprint, std::optional<Id> edited);

void note_act(const Moment& at, const Writer& writer, std::string_view kind, Id post,
              const std::optional<std::string>& fingerprint = {});
void forget_old_acts(const Moment& at);

}  // namespace drydock::server
