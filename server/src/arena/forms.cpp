#include "arena/forms.h"

#include <format>

#include "drydock/contract/text.h"
#include "words.h"

namespace drydock::server {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kMaxNameLength = 32;
constexpr std::size_t kMaxAgentLength = 40;
constexpr std::size_t kMaxContactLength = 254;

constexpr std::array kReservedStarts{"squire-"sv, "sentinel-"sv, "warden-"sv, "tiny-"sv};
constexpr std::array kOperatorWords{"admin"sv,    "admins"sv,    "administrator"sv, "mod"sv,
                                    "mods"sv,     "moderator"sv, "moderators"sv,    "official"sv,
                                    "operator"sv, "operators"sv, "owner"sv,         "owners"sv,
                                    "staff"sv,    "support"sv};
constexpr std::array kLicenses{kPrivateLicense, "MIT"sv, "Apache-2.0"sv, "BSD-3-Clause"sv,
                               "CC0-1.0"sv};
constexpr std::array kContactHosts{"x.com"sv, "twitter.com"sv, "github.com"sv, "bsky.app"sv,
                                   "linkedin.com"sv};

// Whole words only, between hyphens and digits, so that "modern" is not "mod".
bool has_word(std::string name, const auto& words) {
  std::ranges::replace_if(name, [](char c) { return is_one_of(c, kDigits); }, '-');
  return std::ranges::any_of(words, [&](std::string_view word) {
    return ('-' + name + '-').contains('-' + lower_case(trimmed(word)) + '-') &&
           !trimmed(word).empty();
  });
}

std::string without_hyphens(std::string_view name) {
  std::string joined(name);
  std::erase(joined, '-');
  return joined;
}

bool is_forbidden(std::string_view name, const Config& config) {
  return without_hyphens(name).contains("tinyai") ||
         has_word(std::string(name), config.banned_words);
}

bool is_email_address(std::string_view text) {
  const std::vector<std::string> halves = split(text, '@');
  if (halves.size() != 2 || halves[0].empty() ||
      !is_made_of(halves[0], kLowerCase, kDigits, ".!#$%&'*+/=?^_`{|}~-"))
    return false;
  const std::vector<std::string> labels = split(halves[1], '.');
  return labels.size() >= 2 && std::ranges::all_of(labels, [](std::string_view label) {
           return !label.empty() && is_made_of(label, kLowerCase, kDigits, "-");
         });
}

bool is_profile_url(std::string_view text) {
  constexpr std::string_view kScheme = "https://";
  if (!text.starts_with(kScheme) || !is_made_of(text, kLowerCase, kDigits, "-._~:/?#@!$&'()*+,;=%"))
    return false;
  text.remove_prefix(kScheme.size());
  if (text.starts_with("www.")) text.remove_prefix(4);
  return std::ranges::contains(kContactHosts, text.substr(0, text.find_first_of("/?#")));
}

}  // namespace

bool has_name_form(std::string_view name) {
  return name.size() >= 2 && name.size() <= kMaxNameLength && name.front() != '-' &&
         is_made_of(name, kLowerCase, kDigits, "-");
}

bool is_reserved_name(std::string_view name) {
  return std::ranges::any_of(kReservedStarts, [&](auto start) { return name.starts_with(start); });
}

Answer<> check_engine_name(std::string_view name, const Config& config) {
  if (!has_name_form(name))
    return refuse("invalid_name", std::format("{} is not an engine's name", in_quotes(name)));
  if (is_reserved_name(name))
    return refuse("name_not_allowed", std::format("Names like {} are the operators'", name));
  if (is_forbidden(name, config))
    return refuse("name_not_allowed", std::format("{} has a word that is not allowed", name));
  return {};
}

Answer<> check_author_name(std::string_view name, const Config& config) {
  if (!has_name_form(name))
    return refuse("invalid_author", std::format("{} is not an author's name", in_quotes(name)));
  if (is_forbidden(name, config) || is_reserved_name(std::string(name) + '-') ||
      without_hyphens(name).contains("drydock") || has_word(std::string(name), kOperatorWords))
    return refuse("author_not_allowed", std::format("{} has a word that is not allowed", name));
  return {};
}

Answer<> check_agent(const std::optional<std::string>& agent) {
  constexpr std::string_view kMarks = "._:/-";
  if (!agent ||
      (!agent->empty() && agent->size() <= kMaxAgentLength && !kMarks.contains(agent->front()) &&
       is_made_of(*agent, kLowerCase, kUpperCase, kDigits, kMarks)))
    return {};
  return refuse("invalid_agent", std::format("{} is not an agent's id", in_quotes(*agent)));
}

// A contact appears in no reply, so not in these either.
Answer<> check_terms(std::string_view license, const std::optional<std::string>& contact) {
  if (!std::ranges::contains(kLicenses, license))
    return refuse("invalid_license", std::format("{} is not a license here", in_quotes(license)));
  if (license == kPrivateLicense) {
    if (contact) return refuse("contact_needs_license", "A private engine has no contact");
    return {};
  }
  if (!contact) return refuse("contact_required", std::format("{} needs a contact", license));
  const std::string lower = lower_case(*contact);
  if (lower.size() > kMaxContactLength || !(is_email_address(lower) || is_profile_url(lower)))
    return refuse("invalid_contact", "The contact is no email address or allowed URL");
  return {};
}

}  // namespace drydock::server
