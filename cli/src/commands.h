// Each subcommand: what it is told, and the function that does it. options/ has the options' help.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "console.h"
#include "drydock/contract/time.h"
#include "drydock/referee/record.h"

namespace drydock::cli {

struct EngineArguments {
  std::string module;
  // Each is PATH=LOCAL.
  std::vector<std::string> files;
};

struct ArenaArguments {
  std::string data;
  std::string host = "127.0.0.1";
  int port = 8080;
  std::optional<std::string> config;
  std::string preset = "public";
  bool prints_config = false;
};

enum class AdminAction : std::uint8_t {
  Pause,
  Resume,
  Reinstate,
  Remove,
  Flag,
  Unflag,
  ReplaceKey,
  Reference,
  Link,
  ExportRounds,
  Backup,
  Forum,
  Sponsor,
};

struct AdminArguments {
  AdminAction action = AdminAction::Pause;
  // What the action is about, and its second operand.
  std::string name;
  std::string other;
  std::string reason = "The operators have paused it";
  bool hides_name = false;
  double difference = 0;
  double margin = 0;
};

// Of `drydock forum`, and of `drydock admin forum`.
struct ForumArguments {
  // The name of the last subcommand.
  std::string action;
  // A thread's or a post's.
  std::int64_t id = 0;
  std::string category;
  std::string title;
  std::optional<std::string> body;
  std::optional<std::string> body_file;
  std::string engine;
  std::string game;
  std::string wasm_sha256;
  bool consents = false;
  std::string reason;
  std::optional<std::uint64_t> before;
  std::optional<std::uint64_t> limit;
};

struct SponsorArguments {
  std::string action;
  // A sponsor's, or an engine's.
  std::string name;
  std::string first_day;
  std::string last_day;
  std::optional<std::string> folder;
  std::string code;
};

// For entering an engine in an arena.
struct EntryArguments {
  std::string server;
  std::string name;
  std::string pow;
  std::optional<std::string> key;
  std::optional<std::string> author;
  std::optional<std::string> parent;
  std::optional<std::string> agent;
  std::optional<std::string> license;
  std::optional<std::string> contact;
  bool is_challenge_only = false;
  bool skips_gate = false;
};

struct MatchArguments {
  std::vector<std::string> engines;
  // Engines are numbered from 1, and 0 is every engine.
  std::vector<std::pair<std::size_t, std::string>> files;
  std::map<std::size_t, Milliseconds> odds;
  std::optional<std::uint64_t> games;
  std::optional<std::string> book;
  std::optional<std::string> out;
  std::size_t jobs = 0;
  bool is_gauntlet = false;
  std::optional<std::pair<double, double>> sprt;
  std::string sprt_model;
  referee::Adjudication adjudication;
  // For decision models.
  std::map<std::size_t, std::string> model_names;
  std::map<std::size_t, std::string> key_files;
  std::optional<Milliseconds> model_timeout;
  std::optional<Milliseconds> retry_pause;
};

struct QueueArguments {
  std::optional<std::string> url;
  // These four are files.
  std::optional<std::string> login;
  std::optional<std::string> authority;
  std::optional<std::string> certificate;
  std::optional<std::string> key;
  std::optional<Milliseconds> lease;
  unsigned audit_percent = 5;
  // For a worker.
  std::optional<std::string> name;
  std::size_t jobs = 0;
  bool is_quick = false;
};

struct ProfileArguments {
  std::optional<std::string> moves;
  std::optional<std::uint64_t> depth;
  std::uint64_t plies = 1;
  bool is_of_startup = false;
  std::size_t top = 20;
  std::vector<std::string> flames;
};

struct Arguments {
  // As main got them.
  char** words = nullptr;
  EngineArguments engine;
  EngineArguments opponent{"starter", {}};
  std::optional<referee::GameKind> game;
  std::optional<std::uint64_t> seed;
  Milliseconds movetime = kDefaultMoveTime;
  bool has_movetime = false;
  bool moves_second = false;
  bool keeps_names = false;
  bool shows_transcript = false;
  bool traces_wasi = false;
  std::string language = "cpp";
  std::string shell;
  std::optional<std::string> typed_line;
  std::string output;
  std::vector<std::string> records;
  std::optional<std::string> start;
  std::vector<std::string> moves;
  std::optional<std::uint64_t> record_number;
  std::optional<std::uint64_t> traced_ply;
  std::optional<std::pair<std::string, double>> anchor;
  ProfileArguments profile;
  MatchArguments match;
  QueueArguments queue;
  ArenaArguments arena;
  AdminArguments admin;
  EntryArguments entry;
  ForumArguments forum;
  SponsorArguments sponsor;
};

Result<> start_project(const Arguments& arguments, const Console& console);
Result<> doctor(const Arguments& arguments, const Console& console);
Result<> complete(const Arguments& arguments, const Console& console);
Result<> profile(const Arguments& arguments, const Console& console);
Result<> check(const Arguments& arguments, const Console& console);
Result<> instrument(const Arguments& arguments, const Console& console);
Result<> compile(const Arguments& arguments, const Console& console);
Result<> run(const Arguments& arguments, const Console& console);
Result<> play(const Arguments& arguments, const Console& console);
Result<> judge(const Arguments& arguments, const Console& console);
Result<> act_as_engine(const Arguments& arguments, const Console& console);
Result<> strip(const Arguments& arguments, const Console& console);
Result<> run_match(const Arguments& arguments, const Console& console);
Result<> rate(const Arguments& arguments, const Console& console);
Result<> replay(const Arguments& arguments, const Console& console);
Result<> register_engine(const Arguments& arguments, const Console& console);
Result<> pow(const Arguments& arguments, const Console& console);
Result<> sign(const Arguments& arguments, const Console& console);
Result<> forum(const Arguments& arguments, const Console& console);
Result<> link_sponsor(const Arguments& arguments, const Console& console);
Result<> unlink_sponsor(const Arguments& arguments, const Console& console);
Result<> work(const Arguments& arguments, const Console& console);
Result<> serve(const Arguments& arguments, const Console& console);
Result<> admin(const Arguments& arguments, const Console& console);

}  // namespace drydock::cli
