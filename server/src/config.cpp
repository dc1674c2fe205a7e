#include "drydock/server/config.h"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include <set>
#include <variant>

#include "api/network.h"
#include "drydock/contract/text.h"
#include "drydock/referee/text.h"
#include "json.h"
#include "rounds/model_settings.h"
#include "words.h"

namespace drydock::server {
namespace {

using Strings = std::vector<std::string>;

struct Setting {
  std::string_view key;
  std::variant<std::int64_t Config::*, bool Config::*, std::string Config::*, Strings Config::*,
               std::vector<RoundModel> Config::*>
      field;
  std::int64_t least = 0;
  // Keeps every span of time far from overflowing. Only a count can be unlimited.
  std::int64_t most = 1'000'000;
};

constexpr auto kSettings = std::to_array<Setting>({
    {"workers", &Config::workers, 0, 1024},
    {"connections", &Config::connections, 8, 8192},
    {"optimise", &Config::optimise},
    {"backgroundNice", &Config::background_nice, 0, 19},
    {"trustedProxies", &Config::trusted_proxies},
    {"publicUrl", &Config::public_url},
    {"operatorContact", &Config::operator_contact},
    {"monitorHost", &Config::monitor_host},
    {"monitorPort", &Config::monitor_port, 0, kUnlimited},
    {"logRequests", &Config::log_requests},
    {"minFreeMiB", &Config::min_free_mib, 0, 1'000'000'000'000},
    {"slowClientSeconds", &Config::slow_client_seconds, 1, 3600},
    {"unreadySeconds", &Config::unready_seconds, 0, 3600},
    {"stopSeconds", &Config::stop_seconds, 1, 3600},
    {"requestsPerMinute", &Config::requests_per_minute, 1, kUnlimited},
    {"uncachedReadsPerMinute", &Config::uncached_reads_per_minute, 1, kUnlimited},
    {"checksPerDay", &Config::checks_per_day, 0, kUnlimited},
    {"networkChecksPerDay", &Config::network_checks_per_day, 0, kUnlimited},
    {"powBits", &Config::pow_bits, 0, 26},
    {"powMinutes", &Config::pow_minutes, 1},
    {"registrationsPerDay", &Config::registrations_per_day, 0, kUnlimited},
    {"reservedRegistrationsPerDay", &Config::reserved_registrations_per_day},
    {"networkRegistrationsPerDay", &Config::network_registrations_per_day, 0, kUnlimited},
    {"maxEngines", &Config::max_engines, 0, kUnlimited},
    {"registerIntervalSeconds", &Config::register_interval_seconds},
    {"lookAlikeSeconds", &Config::look_alike_seconds},
    {"verifiedAfterDays", &Config::verified_after_days},
    {"renameIntervalDays", &Config::rename_interval_days},
    {"clockSkewSeconds", &Config::clock_skew_seconds, 1},
    {"bannedWords", &Config::banned_words},
    {"moveTimeMs", &Config::move_time_ms, 1, 60'000},
    {"gameIntervalSeconds", &Config::game_interval_seconds},
    {"gamesPerHour", &Config::games_per_hour, 1, kUnlimited},
    {"engineGamesPerDay", &Config::engine_games_per_day, 1, kUnlimited},
    {"pairGamesPerDay", &Config::pair_games_per_day, 1, kUnlimited},
    {"targetMargin", &Config::target_margin, 1, 1000},
    {"costlyFactor", &Config::costly_factor, 1, kUnlimited},
    {"gateGames", &Config::gate_games, 1, 100},
    {"gateHours", &Config::gate_hours, 1},
    {"abnormalEndings", &Config::abnormal_endings, 1, kUnlimited},
    {"guardVoids", &Config::guard_voids, 1, kUnlimited},
    {"gameAttempts", &Config::game_attempts, 1, 100},
    {"retrySeconds", &Config::retry_seconds, 1},
    {"pauseAfterGames", &Config::pause_after_games, 1, kUnlimited},
    {"pauseAfterCpuHours", &Config::pause_after_cpu_hours, 1, kUnlimited},
    {"visitorWorkers", &Config::visitor_workers, 0, 1024},
    {"visitorQueue", &Config::visitor_queue, 1, 4096},
    {"visitorRequestsPerMinute", &Config::visitor_requests_per_minute, 1, kUnlimited},
    {"visitorGamesPerDay", &Config::visitor_games_per_day, 0, kUnlimited},
    {"networkVisitorGamesPerDay", &Config::network_visitor_games_per_day, 1, kUnlimited},
    {"networkCountedGamesPerDay", &Config::network_counted_games_per_day, 0, kUnlimited},
    {"abandonMinutes", &Config::abandon_minutes, 1},
    {"countryHeader", &Config::country_header},
    {"roundModels", &Config::round_models},
    {"roundOpenings", &Config::round_openings},
    {"roundGamesAtOnce", &Config::round_games_at_once, 2, 4096},
    {"roundBusyGames", &Config::round_busy_games, 1, kUnlimited},
    {"roundSizeWhenBusy", &Config::round_size_when_busy, 2, 32},
    {"roundQueue", &Config::round_queue, 1, 1000},
    {"browserRoundGamesPerDay", &Config::browser_round_games_per_day, 2, kUnlimited},
    {"networkRoundGamesPerDay", &Config::network_round_games_per_day, 2, kUnlimited},
    {"roundGamesPerDay", &Config::round_games_per_day, 0, kUnlimited},
    {"roundTimeoutMs", &Config::round_timeout_ms, 1},
    {"roundRetryMs", &Config::round_retry_ms, 1, 60'000},
    {"keepRoundDays", &Config::keep_round_days, 1},
    {"personPowBits", &Config::person_pow_bits, 0, 26},
    {"turnstileSiteKey", &Config::turnstile_site_key},
    {"turnstileSecretFile", &Config::turnstile_secret_file},
    {"turnstileUrl", &Config::turnstile_url},
    {"turnstileSeconds", &Config::turnstile_seconds, 1, 60},
    {"forumWordsFile", &Config::forum_words_file},
    {"forumTitleCharacters", &Config::forum_title_characters, 1, 1000},
    {"forumBodyCharacters", &Config::forum_body_characters, 1, 20'000},
    {"forumBodyLines", &Config::forum_body_lines, 1, kUnlimited},
    {"forumRepeats", &Config::forum_repeats, 3, kUnlimited},
    {"forumStackedMarks", &Config::forum_stacked_marks, 1, kUnlimited},
    {"forumDuplicateHours", &Config::forum_duplicate_hours},
    {"forumEditHours", &Config::forum_edit_hours},
    {"forumEdits", &Config::forum_edits, 0, kUnlimited},
    {"forumThreadPosts", &Config::forum_thread_posts, 1, kUnlimited},
    {"forumExpiryDays", &Config::forum_expiry_days, 1},
    {"forumPostsPerDay", &Config::forum_posts_per_day, 0, kUnlimited},
    {"forumThreadsPerDay", &Config::forum_threads_per_day, 0, kUnlimited},
    {"forumNewcomerThreadsPerDay", &Config::forum_newcomer_threads_per_day, 0, kUnlimited},
    {"newcomerPostSeconds", &Config::newcomer_post_seconds, 0, 86'400},
    {"newcomerPostsPerDay", &Config::newcomer_posts_per_day, 0, kUnlimited},
    {"newcomerThreadsPerDay", &Config::newcomer_threads_per_day, 0, kUnlimited},
    {"authorPostSeconds", &Config::author_post_seconds, 0, 86'400},
    {"authorPostsPerDay", &Config::author_posts_per_day, 0, kUnlimited},
    {"authorThreadsPerDay", &Config::author_threads_per_day, 0, kUnlimited},
    {"verifiedPostSeconds", &Config::verified_post_seconds, 0, 86'400},
    {"verifiedPostsPerDay", &Config::verified_posts_per_day, 0, kUnlimited},
    {"verifiedThreadsPerDay", &Config::verified_threads_per_day, 0, kUnlimited},
    {"reportsToHide", &Config::reports_to_hide, 1, kUnlimited},
    {"networkReportsPerDay", &Config::network_reports_per_day, 0, kUnlimited},
    {"sponsorCodeMinutes", &Config::sponsor_code_minutes, 1},
    {"sponsorAuthors", &Config::sponsor_authors, 1, kUnlimited},
    {"logoBytes", &Config::logo_bytes, 1, 262'144},
    {"logoWidth", &Config::logo_width, 1, 1024},
    {"logoHeight", &Config::logo_height, 1, 1024},
    {"keepFilesHours", &Config::keep_files_hours},
    {"keepTranscriptsDays", &Config::keep_transcripts_days},
    {"keepVisitorGamesDays", &Config::keep_visitor_games_days},
    {"calibrationDays", &Config::calibration_days},
});

std::unexpected<Error> bad_config(std::string_view problem) {
  return failure("bad_config", referee::printable(problem, referee::kMaxMessageCharacters),
                 "`drydock serve --print-config` shows every key.");
}

// Each gives what the value should have been, or nothing when it is taken.
std::string take(const Json& value, const Setting& setting, std::int64_t& field) {
  const bool can_be_unlimited = setting.most == kUnlimited;
  const double number = value.is_number() ? value.get<double>() : -1;
  if (value.is_null() && can_be_unlimited)
    field = kUnlimited;
  else if (number >= static_cast<double>(setting.least) &&
           number <= static_cast<double>(setting.most) && number == std::floor(number))
    field = static_cast<std::int64_t>(number);
  else if (can_be_unlimited)
    return std::format("a whole number from {}, or null for no limit", setting.least);
  else
    return std::format("a whole number from {} to {}", setting.least, setting.most);
  return "";
}

std::string take(const Json& value, const Setting&, bool& field) {
  if (!value.is_boolean()) return "true or false";
  field = value;
  return "";
}

std::string take(const Json& value, const Setting&, std::string& field) {
  if (!value.is_string()) return "a string";
  field = value;
  return "";
}

std::string take(const Json& value, const Setting&, Strings& field) {
  if (!value.is_array() || !std::ranges::all_of(value, &Json::is_string))
    return "a list of strings";
  field = value;
  return "";
}

std::string take(const Json& value, const Setting&, std::vector<RoundModel>& field) {
  return take_models(value, field);
}

Result<Json> parse(std::string_view text) {
  if (text.contains('\0')) return bad_config("The config is not UTF-8: it may be saved as UTF-16");
  std::set<std::string> keys;
  std::optional<std::string> repeated;
  const auto note_keys = [&](int depth, Json::parse_event_t event, const Json& key) {
    if (depth == 1 && event == Json::parse_event_t::key && !keys.insert(key).second) repeated = key;
    return true;
  };
  try {
    Json json = Json::parse(text, note_keys, true, true);
    if (!json.is_object()) return bad_config("The config is not a JSON object");
    if (repeated) return bad_config(std::format("The config has {} twice", in_quotes(*repeated)));
    return json;
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    return bad_config(std::format("The config is not JSON:{}", what.substr(what.find(']') + 1)));
  }
}

std::string letters_of(std::string_view key) {
  std::string letters = lower_case(key);
  std::erase_if(letters, [](char c) { return !is_one_of(c, kLowerCase); });
  return letters;
}

std::unexpected<Error> unknown_key(const std::string& key) {
  const auto* meant = std::ranges::find(
      kSettings, letters_of(key), [](const Setting& setting) { return letters_of(setting.key); });
  return bad_config(
      std::format("The config has the unknown key {}{}", in_quotes(key),
                  meant == kSettings.end() ? "" : std::format(": write {}", meant->key)));
}

// The secret key may cross no network in the clear.
bool is_safe_for_secrets(const std::string& url) {
  return is_origin(url) && (url.starts_with("https://") || host_of(url) == "127.0.0.1");
}

Result<Config> checked_for_visitors(Config config) {
  if (!is_made_of(config.country_header, kLowerCase, kUpperCase, kDigits, "-_"))
    return bad_config("countryHeader must be the name of a header, like CF-IPCountry");
  if (!config.country_header.empty() && config.trusted_proxies.empty())
    return bad_config("countryHeader needs trustedProxies, since only a proxy is believed");
  if (config.turnstile_site_key.empty() != config.turnstile_secret_file.empty())
    return bad_config(
        "turnstileSiteKey and turnstileSecretFile go together: give both, or neither");
  if (config.turnstile_url.ends_with('/')) config.turnstile_url.pop_back();
  if (!is_safe_for_secrets(config.turnstile_url))
    return bad_config("turnstileUrl must be an https address with no path, or http on 127.0.0.1");
  return config;
}

Result<Config> checked(Config config) {
  for (const std::string& proxy : config.trusted_proxies)
    if (!Subnet::parse(proxy))
      return bad_config(
          std::format("trustedProxies has {}, which is no address or subnet", in_quotes(proxy)));
  if (config.monitor_port != kUnlimited && config.monitor_port > UINT16_MAX)
    return bad_config("monitorPort must be at most 65535, or null for no monitor");
  if (config.monitor_host.empty())
    return bad_config("monitorHost must be an address, like 127.0.0.1");
  std::string& url = config.public_url;
  if (url.ends_with('/')) url.pop_back();
  if (!url.empty() && !is_origin(url))
    return bad_config("publicUrl must be like https://arena.example.org, with no path");
  if (config.reserved_registrations_per_day > config.registrations_per_day)
    return bad_config(
        std::format("reservedRegistrationsPerDay ({}) is more than registrationsPerDay",
                    config.reserved_registrations_per_day));
  return checked_for_visitors(std::move(config));
}

}  // namespace

Config private_preset() {
  Config config;
  for (std::int64_t Config::* limit :
       {&Config::requests_per_minute, &Config::uncached_reads_per_minute, &Config::checks_per_day,
        &Config::network_checks_per_day, &Config::registrations_per_day,
        &Config::network_registrations_per_day, &Config::games_per_hour,
        &Config::engine_games_per_day, &Config::pair_games_per_day, &Config::pause_after_games,
        &Config::pause_after_cpu_hours, &Config::visitor_requests_per_minute,
        &Config::visitor_games_per_day, &Config::network_visitor_games_per_day,
        &Config::network_counted_games_per_day, &Config::browser_round_games_per_day,
        &Config::network_round_games_per_day, &Config::round_games_per_day})
    config.*limit = kUnlimited;
  config.register_interval_seconds = config.look_alike_seconds = config.game_interval_seconds = 0;
  for (std::int64_t Config::* limit :
       {&Config::forum_posts_per_day, &Config::forum_threads_per_day,
        &Config::forum_newcomer_threads_per_day, &Config::newcomer_posts_per_day,
        &Config::newcomer_threads_per_day, &Config::author_posts_per_day,
        &Config::author_threads_per_day, &Config::verified_posts_per_day,
        &Config::verified_threads_per_day, &Config::network_reports_per_day})
    config.*limit = kUnlimited;
  config.newcomer_post_seconds = config.author_post_seconds = config.verified_post_seconds = 0;
  config.reserved_registrations_per_day = 0;
  config.pow_bits = config.person_pow_bits = 4;
  return config;
}

Result<Config> read_config(std::string_view text, Config base) {
  const auto json = parse(text);
  if (!json) return std::unexpected(json.error());
  for (const auto& [key, value] : json->items()) {
    const auto* setting = std::ranges::find(kSettings, key, &Setting::key);
    if (setting == kSettings.end()) return unknown_key(key);
    const std::string wanted =
        std::visit([&](auto field) { return take(value, *setting, base.*field); }, setting->field);
    if (!wanted.empty()) return bad_config(std::format("{} must be {}", key, wanted));
  }
  return checked(std::move(base));
}

Json to_json(const Config& config) {
  Json json;
  for (const Setting& setting : kSettings) {
    Json& value = json[setting.key];
    std::visit([&](auto field) { value = config.*field; }, setting.field);
    if (value == kUnlimited) value = nullptr;
  }
  return json;
}

}  // namespace drydock::server
