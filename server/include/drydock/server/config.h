// Every limit and pace of an arena. The defaults are the contract's, and docs/arena.md explains
// each.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "drydock/contract/error.h"
#include "drydock/contract/time.h"

namespace drydock::server {

// `null` in the file.
inline constexpr std::int64_t kUnlimited = std::int64_t{1} << 53;

struct RoundModel {
  std::string name;
  std::string url;
  // As its API names it.
  std::string model;
  std::string key_file;
  std::int64_t calls_at_once = 4;
  std::int64_t calls_per_minute = kUnlimited;
};

struct Config {
  // The machine.
  std::int64_t workers = 0;
  std::int64_t connections = 512;
  bool optimise = true;
  std::int64_t background_nice = 7;
  std::vector<std::string> trusted_proxies;
  std::string public_url;
  std::string operator_contact;

  // Operating it.
  std::string monitor_host = "127.0.0.1";
  // 0 is any that is free. With none, there is no monitor.
  std::int64_t monitor_port = kUnlimited;
  bool log_requests = false;
  std::int64_t min_free_mib = 64;
  std::int64_t slow_client_seconds = 10;
  std::int64_t unready_seconds = 0;
  std::int64_t stop_seconds = 3;

  // Requests.
  std::int64_t requests_per_minute = 20;
  std::int64_t uncached_reads_per_minute = 60;
  std::int64_t checks_per_day = 5000;
  std::int64_t network_checks_per_day = 50;

  // Registration.
  std::int64_t pow_bits = 22;
  std::int64_t pow_minutes = 10;
  std::int64_t registrations_per_day = 50;
  std::int64_t reserved_registrations_per_day = 20;
  std::int64_t network_registrations_per_day = 5;
  std::int64_t max_engines = 200;
  std::int64_t register_interval_seconds = 3600;
  std::int64_t look_alike_seconds = 3600;
  std::int64_t verified_after_days = 7;
  std::int64_t rename_interval_days = 30;
  std::int64_t clock_skew_seconds = 300;
  std::vector<std::string> banned_words;

  // Games.
  std::int64_t move_time_ms = kDefaultMoveTime.count();
  std::int64_t game_interval_seconds = 90;
  std::int64_t games_per_hour = 40;
  std::int64_t engine_games_per_day = 100;
  std::int64_t pair_games_per_day = 20;
  std::int64_t target_margin = 70;
  std::int64_t costly_factor = 2;
  std::int64_t gate_games = 3;
  std::int64_t gate_hours = 24;
  std::int64_t abnormal_endings = 3;
  std::int64_t guard_voids = 3;
  std::int64_t game_attempts = 3;
  std::int64_t retry_seconds = 30;
  std::int64_t pause_after_games = 1200;
  std::int64_t pause_after_cpu_hours = 48;

  // Games against people.
  std::int64_t visitor_workers = 0;
  std::int64_t visitor_queue = 100;
  std::int64_t visitor_requests_per_minute = 240;
  std::int64_t visitor_games_per_day = 2000;
  std::int64_t network_visitor_games_per_day = 40;
  std::int64_t network_counted_games_per_day = 5;
  std::int64_t abandon_minutes = 120;
  std::string country_header;

  // Rounds.
  std::vector<RoundModel> round_models;
  std::string round_openings;
  std::int64_t round_games_at_once = 64;
  std::int64_t round_busy_games = 32;
  std::int64_t round_size_when_busy = 8;
  std::int64_t round_queue = 100;
  std::int64_t browser_round_games_per_day = 64;
  std::int64_t network_round_games_per_day = 640;
  std::int64_t round_games_per_day = 2000;
  std::int64_t round_timeout_ms = 90'000;
  std::int64_t round_retry_ms = 1000;
  std::int64_t keep_round_days = 7;

  // The check for a person. The secret has a file of its own, so nothing that shows a config has
  // it.
  std::int64_t person_pow_bits = 18;
  std::string turnstile_site_key;
  std::string turnstile_secret_file;
  std::string turnstile_url = "https://challenges.cloudflare.com";
  std::int64_t turnstile_seconds = 5;

  // The forum. A newcomer is an author with no engine past the gate.
  std::string forum_words_file;
  std::int64_t forum_title_characters = 120;
  std::int64_t forum_body_characters = 4000;
  std::int64_t forum_body_lines = 200;
  std::int64_t forum_repeats = 40;
  std::int64_t forum_stacked_marks = 4;
  std::int64_t forum_duplicate_hours = 24;
  std::int64_t forum_edit_hours = 24;
  std::int64_t forum_edits = 5;
  std::int64_t forum_thread_posts = 300;
  std::int64_t forum_expiry_days = 7;
  std::int64_t forum_posts_per_day = 1000;
  std::int64_t forum_threads_per_day = 200;
  std::int64_t forum_newcomer_threads_per_day = 100;
  std::int64_t newcomer_post_seconds = 600;
  std::int64_t newcomer_posts_per_day = 5;
  std::int64_t newcomer_threads_per_day = 2;
  std::int64_t author_post_seconds = 120;
  std::int64_t author_posts_per_day = 20;
  std::int64_t author_threads_per_day = 5;
  std::int64_t verified_post_seconds = 60;
  std::int64_t verified_posts_per_day = 50;
  std::int64_t verified_threads_per_day = 10;
  std::int64_t reports_to_hide = 3;
  std::int64_t network_reports_per_day = 10;

  // Sponsors.
  std::int64_t sponsor_code_minutes = 15;
  std::int64_t sponsor_authors = 20;
  std::int64_t logo_bytes = 65'536;
  std::int64_t logo_width = 288;
  std::int64_t logo_height = 144;

  // Keeping.
  std::int64_t keep_files_hours = 72;
  std::int64_t keep_transcripts_days = 30;
  std::int64_t keep_visitor_games_days = 30;
  std::int64_t calibration_days = 21;
};

// For a class or a team.
Config private_preset();

// `base` with the keys of a JSON object changed. The error's code is `bad_config`.
Result<Config> read_config(std::string_view text, Config base);

nlohmann::ordered_json to_json(const Config& config);

}  // namespace drydock::server
