// What operators do in the forum, and about sponsors. Each action gives a JSON object, whose
// `message` says what it did or found.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "drydock/server/admin.h"
#include "drydock/server/forum.h"
#include "drydock/system/file.h"

namespace drydock::server {

using Told = Result<nlohmann::ordered_json>;

class ForumAdmin {
 public:
  explicit ForumAdmin(const Admin& admin) : arena_(admin.arena()) {}

  // No limit, lock or closing holds the operators. The contract's rules of text do.
  Told publish(const Draft& draft) const;
  // The posts that are hidden or reported, with their text.
  Told review() const;
  Told hide(std::int64_t post) const;
  // Shows it again, and dismisses its reports.
  Told restore(std::int64_t post) const;
  Told delete_post(std::int64_t post) const;
  Told delete_thread(std::int64_t thread) const;
  Told set_locked(std::int64_t thread, bool is_locked) const;
  Told set_closed(bool is_closed) const;

 private:
  const Arena& arena_;
};

// A sign is up from the start of its first day to the end of its last, in UTC.
struct SignDays {
  std::string first;
  std::string last;
};

class SponsorAdmin {
 public:
  explicit SponsorAdmin(const Admin& admin) : arena_(admin.arena()) {}

  // These two give the portal's `token`, which is shown only then.
  Told add(const std::string& name, const SignDays& days) const;
  Told replace_token(const std::string& name) const;
  Told list() const;
  // With its links and logos.
  Told remove(const std::string& name) const;
  // It replaces a sign with the same first day.
  Told add_sign(const std::string& name, const SignDays& days) const;
  Told remove_sign(const std::string& name, const std::string& first_day) const;
  // Newest first. With a folder, each is also saved there as ENGINE.webp.
  Told logos(const std::optional<Path>& folder) const;
  Told remove_logo(const std::string& engine) const;

 private:
  const Arena& arena_;
};

}  // namespace drydock::server
