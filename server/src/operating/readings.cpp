#include "operating/readings.h"

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "arena/fixtures.h"
#include "arena/pause.h"

namespace drydock::server {
namespace {

constexpr Metric kBuildInfo{"drydock_build_info", "gauge", "Always 1."};
constexpr Metric kGamesStored{"drydock_games_total", "counter",
                              "Gate and official games that have been stored."};
constexpr Metric kGamesUnderWay{"drydock_games_under_way", "gauge",
                                "Games that have started and are not yet stored."};
constexpr Metric kPlaces{"drydock_worker_places", "gauge", "Jobs that workers can run at once."};
constexpr Metric kEngines{"drydock_engines", "gauge", "Engines that have not left."};
constexpr Metric kMoves{"drydock_moves_awaited", "gauge",
                        "Engines' moves that visitors and rounds are waiting for."};
constexpr Metric kOpenRounds{"drydock_rounds", "gauge", "Rounds that have not ended."};
constexpr Metric kEndedRounds{"drydock_rounds_total", "counter", "Rounds that have ended."};
constexpr Metric kRoundGames{"drydock_round_games", "gauge",
                             "Rounds' games under way. One is retrying after a failed model call."};
constexpr Metric kPaused{"drydock_paused", "gauge", "1 while operators or a daily limit pause it."};
constexpr Metric kDatabaseBytes{"drydock_database_bytes", "gauge",
                                "The size of the database, with its write-ahead log."};
constexpr Metric kFreeBytes{"drydock_disk_free_bytes", "gauge", "Room on the data folder's disk."};
constexpr Metric kDiskIsLow{"drydock_disk_low", "gauge", "1 while that is under minFreeMiB."};
constexpr Metric kStartTime{"process_start_time_seconds", "gauge", "When it opened, since 1970."};
constexpr Metric kCpuTime{"process_cpu_seconds_total", "counter",
                          "Whole seconds of processor, without engines and compilers."};
constexpr Metric kMemory{"process_resident_memory_bytes", "gauge",
                         "Memory in use, without engines and compilers."};
constexpr Metric kOpenDescriptors{"process_open_fds", "gauge", "Descriptors that are open."};
constexpr Metric kMostDescriptors{"process_max_fds", "gauge", "The limit on descriptors."};

void read_process(Metrics& now) {
  rusage used{};
  getrusage(RUSAGE_SELF, &used);
  now.add(kCpuTime, {}, used.ru_utime.tv_sec + used.ru_stime.tv_sec);
  std::int64_t mapped = 0;
  std::int64_t resident = 0;
  if (std::ifstream("/proc/self/statm") >> mapped >> resident)
    now.add(kMemory, {}, resident * sysconf(_SC_PAGESIZE));
  now.add(kOpenDescriptors, {}, std::ssize(entries_of("/proc/self/fd")));
  now.add(kMostDescriptors, {}, sysconf(_SC_OPEN_MAX));
}

void read_disk(const Arena& arena, Metrics& now) {
  for (const char* suffix : {"", "-wal"}) {
    std::error_code error;
    const std::uintmax_t size = file_size((arena.folder / Store::kFile).concat(suffix), error);
    now.add(kDatabaseBytes, {}, error ? 0 : static_cast<std::int64_t>(size));
  }
  if (const auto bytes = free_bytes(arena.folder))
    now.add(kFreeBytes, {}, static_cast<std::int64_t>(*bytes));
  now.add(kDiskIsLow, {}, arena.has_room() ? 0 : 1);
}

void read_games(const Moment& at, Metrics& now) {
  for (const std::string_view kind : {kGateGame, kOfficialGame})
    now.add(kGamesUnderWay, {{"kind", kind}},
            at.sql.number("SELECT count(*) FROM jobs WHERE kind = ?", {kind}));
  for (const char* state : {"compiling", "gate", "passed", "suspended"})
    now.add(kEngines, {{"state", state}},
            at.sql.number("SELECT count(*) FROM engines WHERE retired_at IS NULL AND ? = CASE "
                          "WHEN is_suspended THEN 'suspended' WHEN compiled_at IS NULL THEN "
                          "'compiling' WHEN passed_at IS NULL THEN 'gate' ELSE 'passed' END",
                          {state}));
  now.add(kPaused, {}, pause_of(at) ? 1 : 0);
}

}  // namespace

Readings::Readings(const Arena& arena, const worker::Workers& workers, EngineTurns& turns,
                   const Tables& tables)
    : arena_(arena),
      workers_(workers),
      turns_(turns),
      tables_(tables),
      started_at_(arena.now()),
      counted_until_(arena.read([](const Moment& at) {
        return at.sql.value<Time>("SELECT max(ended_at) FROM games").value_or(Time());
      })) {}

std::string Readings::text() {
  using enum EngineTurns::Stage;
  Metrics now;
  now.add(kBuildInfo, {{"version", DRYDOCK_VERSION}, {"rules", std::to_string(kRulesVersion)}});
  now.add(kStartTime, {},
          std::chrono::floor<std::chrono::seconds>(started_at_).time_since_epoch().count());
  now.add(kPlaces, {{"kind", "game"}}, static_cast<std::int64_t>(workers_.width()));
  now.add(kPlaces, {{"kind", "move"}}, static_cast<std::int64_t>(workers_.move_width()));
  now.add(kMoves, {{"stage", "compiling"}}, turns_.count(Compiling));
  now.add(kMoves, {{"stage", "queued"}}, turns_.count(Queued));
  now.add(kMoves, {{"stage", "thinking"}}, turns_.count(Thinking));
  read_process(now);
  read_disk(arena_, now);
  const std::scoped_lock lock(counting_);
  arena_.read([&](const Moment& at) {
    count_new_games(at.sql);
    read_games(at, now);
    read_rounds(at.sql, now);
  });
  return games_.text() + now.text();
}

void Readings::count_new_games(Sql& sql) {
  for (const auto& [kind, game, ending, count, last] :
       sql.all<std::string, std::string, std::string, std::int64_t, Time>(
           "SELECT kind, game, reason, count(*), max(ended_at) FROM games NOT INDEXED "
           "WHERE ended_at > ? GROUP BY 1, 2, 3",
           {counted_until_})) {
    games_.add(kGamesStored, {{"kind", kind}, {"game", game}, {"ending", ending}}, count);
    counted_until_ = std::max(counted_until_, last);
  }
}

void Readings::read_rounds(Sql& sql, Metrics& now) const {
  for (const char* state : {"finished", "stopped"})
    now.add(kEndedRounds, {{"state", state}},
            sql.number("SELECT count(*) FROM rounds WHERE ended_at >= ? AND state = ?",
                       {started_at_, state}));
  for (const char* state : {"waiting", "playing"}) now.add(kOpenRounds, {{"state", state}}, 0);
  for (const char* state : {"playing", "retrying"}) now.add(kRoundGames, {{"state", state}}, 0);
  for (const auto& [id, state] :
       sql.all<std::string, std::string>("SELECT id, state FROM rounds WHERE ended_at IS NULL")) {
    now.add(kOpenRounds, {{"state", state}});
    for (const auto& [number, sight] : tables_.sights_of(id))
      now.add(kRoundGames, {{"state", sight->failed_calls > 0 ? "retrying" : "playing"}});
  }
}

}  // namespace drydock::server
