// A worker with the real loop, and a fault of the tests' choosing.
//
//   stand_in URL NAME LEASE_MS JOBS MODE
//
// stall    Plays for real, but waits for a line of input after the third move of a game.
// die      Is killed by the first game of a match, and by any of an arena.
// invent   Makes up a short game that is legal.
// illegal  Makes up a game that ends in an illegal move.
// broken   Fails every job.
// instant  Answers at once, with 100 random plies.
// rules    The same, under the next version of the rules.

#include <csignal>
#include <iostream>
#include <print>

#include <spdlog/spdlog.h>

#include "drydock/queue/work.h"
#include "random_player.h"

namespace drydock::queue {
namespace {

void say(const std::string& line) {
  std::fputs((line + '\n').c_str(), stdout);
  std::fflush(stdout);
}

worker::JobResult given_up_after(const worker::Job& job, std::size_t plies) {
  return RandomPlayer(job, 6 + plies, turn_of(TurnEnd::Waiting, "bestmove 0000\n")).play();
}

// All of an arena's games start alike, so one that is made up serves for the rest.
worker::JobResult at_once(const worker::Job& job) {
  thread_local std::optional<worker::JobResult> last;
  if (!last || !job.opening.empty() || last->record.settings.game != job.game)
    last = given_up_after(job, 100);
  last->id = job.id;
  last->record.settings = settings_of(job);
  return *last;
}

worker::JobResult misplay(std::string_view mode, const Play& play, const worker::Job& job,
                          const Fetch& fetch, const worker::Progress& progress) {
  if (mode == "stall")
    return play(job, fetch, [&](std::size_t ply, const referee::MoveRecord& move) {
      progress(ply, move);
      if (ply != job.opening.size() + 2) return;
      say("stalled " + job.id);
      std::string line;
      std::getline(std::cin, line);
    });
  if (mode == "broken")
    return run_job(job, [](auto&&...) { return failure("disk_full", "No room", ""); }, {});
  if (mode == "die" && (job.id == "0" || job.wants_transcripts)) std::raise(SIGKILL);
  worker::JobResult result = mode == "invent" ? given_up_after(job, 2) : at_once(job);
  if (mode == "illegal") result.record.moves.back().move = "a1a1";
  return result;
}

Result<> stand_in(const std::vector<std::string>& words) {
  const std::string& mode = words.at(4);
  const Play play =
      compile_and_play(Cache::open_default().and_then(Compiler::open).value(), Tier::Quick);
  return run_worker({{.url = words[0], .lease = Milliseconds(std::stoi(words[2]))},
                     words[1],
                     std::stoul(words[3]),
                     kRulesVersion + (mode == "rules" ? 1 : 0)},
                    std::bind_front(misplay, mode, play), say);
}

}  // namespace
}  // namespace drydock::queue

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
  // ThreadSanitizer cannot see the library guard its first use.
  spdlog::default_logger();
  drydock::catch_interrupts();
  const auto done = drydock::queue::stand_in({words + 1, words + count});
  if (!done) std::println(stderr, "{}", done.error().message);
  return done ? 0 : 1;
}
