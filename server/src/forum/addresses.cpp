#include "forum/addresses.h"

#include "words.h"

namespace drydock::server {
namespace {

// Endings that make a domain of a name by themselves.
constexpr std::string_view kWellKnownEndings =
    "com net org edu gov io dev biz xyz online shop cn de fr gg jp kr ly ru tv uk";
// Endings that do so before a path. Without one they are too often a file's, or a field's.
constexpr std::string_view kOtherEndings =
    "app art bet blog buzz casino click cloud club finance fun games icu info life link live money "
    "news one page porn pro run sex site space store tech today top vip website wiki win work "
    "world xxx "
    "ac ae ai am ar at au be bg br by ca cc cf ch cl co cx cz dk ee es eu fi fm ga gd gl gq gr hk "
    "hr hu id ie il im in ir is it ke kz la li lt lu lv md me ml ms mx my ng nl no nu nz pe ph pk "
    "pl pt pw py ro rs sa se sg sh si sk so st su th tk to tr tw ua us vc vn ws za";
// As in self.net, std.io, weights.net and stats.win/games.
constexpr std::string_view kNamesInCode =
    "self this std system java asp vb ctx dockerfile best default engine eval latest model move nn "
    "nnue "
    "policy stats value weights";
constexpr std::string_view kWebSchemes = "http https ftp ws wss";

bool is_listed(std::string_view word, std::string_view list) {
  return std::ranges::any_of(std::views::split(list, ' '),
                             [&](auto entry) { return std::string_view(entry) == word; });
}

std::string_view start_made_of(std::string_view text, const auto&... sets) {
  return {text.begin(),
          std::ranges::find_if_not(text, [&](char c) { return is_one_of(c, sets...); })};
}

bool is_local(std::string_view host, std::string_view own_host) {
  if (host.starts_with("www.")) host.remove_prefix(4);
  if (own_host.starts_with("www.")) own_host.remove_prefix(4);
  return !host.empty() && (host == own_host || host == "localhost" || host == "127.0.0.1");
}

// A run of the characters of a host, with no dot or hyphen at its end.
std::string_view name_at_start(std::string_view text) {
  const std::string_view run = start_made_of(text, kLowerCase, kDigits, ".-");
  return run.substr(0, run.find_last_not_of(".-") + 1);
}

// `rest` follows SCHEME://. Stack traces have file:///tmp/a.js and wasm://wasm/0a1b.
bool is_external_url(std::string_view scheme, std::string_view rest, std::string_view own_host) {
  const std::string_view authority = rest.substr(0, rest.find_first_of(" /\\?#"));
  const std::string_view host = name_at_start(authority);
  if (is_local(host, own_host)) {
    const std::string_view more = authority.substr(host.size());
    return more.substr(0, more.find_last_not_of('.') + 1).find_first_of("@.") !=
           std::string_view::npos;
  }
  if (!is_listed(scheme.substr(scheme.find_last_of(".-") + 1), kWebSchemes))
    return host.contains('.');
  return !rest.empty() && !rest.starts_with(' ');
}

// Neither main.rs/lib.rs nor move.to/8 has one.
bool has_path(std::string_view rest) {
  if (!rest.starts_with('/')) return false;
  const std::string_view step = name_at_start(rest.substr(1));
  const std::string_view extension = step.substr(step.rfind('.') + 1);
  if (step.contains('.') && !is_listed(extension, "html htm php")) return false;
  return step.empty() || step.size() > 2 || !is_made_of(step, kDigits);
}

bool is_number(std::string_view label) { return is_made_of(label, kDigits); }

// As in data/big.net, &layer.net, 2.de and 1.0.dev.
bool is_in_code(std::string_view before, std::span<const std::string> labels) {
  const bool ends_a_path = before.ends_with('/') && !before.ends_with("//");
  return ends_a_path || before.ends_with('&') || is_number(labels[labels.size() - 2]);
}

bool is_domain(std::string_view before, std::string_view name, std::string_view rest) {
  std::vector<std::string> labels = split(name, '.');
  // The end of a name in another script, as in café.com. Without a path it may be prose, as in
  // C#と.NET.
  if (name.starts_with('.') && !before.empty() &&
      static_cast<unsigned char>(before.back()) > 0x7F && (name == ".com" || has_path(rest)))
    labels.front() = "name";
  // Only what follows the last ellipsis.
  labels.erase(labels.begin(), std::ranges::find(labels | std::views::reverse, "").base());
  if (labels.size() < 2) return false;
  if (labels.front() == "www" || std::ranges::contains(labels | std::views::drop(1), "com"))
    return true;
  if (std::ranges::all_of(labels, is_number))
    return labels.size() == 4 && has_path(rest) && !name_at_start(rest.substr(1)).contains('.');
  const bool is_a_field = labels.size() == 2 && is_listed(labels.front(), kNamesInCode);
  if (!is_listed(labels.back(), kWellKnownEndings))
    return is_listed(labels.back(), kOtherEndings) && has_path(rest) && !is_a_field;
  if (has_path(rest)) return true;
  return !is_a_field && !is_in_code(before, labels) &&
         (rest.empty() || !is_one_of(rest.front(), "(_["));
}

// As in www.例え.jp. With no second dot, www is laughter.
bool starts_foreign_www(std::string_view text) {
  constexpr std::string_view kStart = "www.";
  const std::string_view word = text.substr(0, text.find(' '));
  return word.starts_with(kStart) && word.find('.', kStart.size() + 1) < word.size() - 1;
}

}  // namespace

std::optional<std::string> external_address_in(std::string_view whole, std::string_view own_host) {
  constexpr std::string_view kAfterScheme = "://";
  for (std::string_view text = whole; !text.empty();) {
    const std::string_view name = name_at_start(text);
    const std::string_view rest = text.substr(name.size());
    if (!name.empty() && rest.starts_with(kAfterScheme) &&
        is_external_url(name, rest.substr(kAfterScheme.size()), own_host))
      return std::string(text.substr(0, text.find(' ')));
    if (name == "www" && starts_foreign_www(text))
      return std::string(text.substr(0, text.find(' ')));
    if (!is_local(name, own_host) && is_domain({whole.begin(), text.begin()}, name, rest))
      return std::string(name);
    text.remove_prefix(
        std::max<std::size_t>(1, start_made_of(text, kLowerCase, kDigits, ".-").size()));
  }
  return {};
}

}  // namespace drydock::server
