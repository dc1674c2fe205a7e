// A piece of work that any worker can do, and that gives the same result on each.
#pragma once

#include <string>
#include <vector>

#include "drydock/aotc/compiler.h"
#include "drydock/referee/record.h"

namespace drydock::worker {

// An engine, by the hashes of its bytes.
struct EngineRef {
  struct File {
    std::string path;
    std::string sha256;
  };

  std::string sha256;
  // In the order of their paths.
  std::vector<File> files;

  static EngineRef of(const Engine& engine);
  // The same for two engines only when their modules and files are.
  std::string content_hash() const;
};

struct Seat {
  std::string name;
  EngineRef engine;
  Milliseconds movetime = kDefaultMoveTime;
};

struct Job {
  enum class Wants : std::uint8_t { Game, Move };

  std::string id;
  Wants wants = Wants::Game;
  int rules_version = kRulesVersion;
  referee::GameKind game = referee::GameKind::Chess;
  // For one move, the game so far.
  std::vector<std::string> opening = {};
  std::uint64_t seed = 0;
  // For one move, only the mover needs an engine.
  referee::BySide<Seat> seats = {};
  // A FEN or an SFEN that the opening starts from.
  std::optional<std::string> start = {};
  referee::Adjudication adjudication = {};
  bool wants_transcripts = true;
};

// One turn of one side.
struct Spoken {
  std::string input;
  std::string output;
};
using Transcript = std::vector<Spoken>;

struct JobResult {
  std::string id;
  // Void when the worker failed.
  referee::Record record;
  referee::BySide<Transcript> transcripts = {};
};

// Hears of each move as it is played, after `ply` others. It is for spectators: a report may be
// lost or repeated, and only the result counts.
using Progress = std::function<void(std::size_t ply, const referee::MoveRecord&)>;

struct BuiltEngine {
  Engine engine;
  Build build;
  // In place of those two, for a player that is no engine.
  std::function<std::unique_ptr<Player>(const Cancellation&)> start_stand_in = {};
};
using EngineSource =
    std::function<Result<std::shared_ptr<const BuiltEngine>>(const EngineRef&, referee::GameKind)>;

referee::GameSettings settings_of(const Job& job);

// The failure of a void game, as an error.
Result<referee::Record> unless_void(referee::Record record);

JobResult run_job(const Job& job, const EngineSource& source, const Cancellation& cancellation,
                  const Progress& progress = {});

}  // namespace drydock::worker
