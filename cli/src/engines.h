// From an engine's arguments to its files and its native code.
#pragma once

#include <string>

#include "commands.h"
#include "drydock/referee/play.h"
#include "drydock/worker/job.h"

namespace drydock::cli {

struct NamedEngine : Engine {
  // The module's file name without its extension, safe to print.
  std::string name;
};

// `starter` is the starter of `game`, unless a file has that name.
bool is_starter(const EngineArguments& arguments);

// Reads the module and its data files, and admits the files.
Result<NamedEngine> read_engine(const EngineArguments& arguments,
                                std::optional<referee::GameKind> game);

// A module of any size that a debug build may have.
Result<std::string> read_unstripped(const Path& path);

// `named`, or else the game whose handshake the engine answers. One that answers neither gets
// chess, where what it did can be told.
Result<referee::GameKind> game_of(std::optional<referee::GameKind> named,
                                  const referee::PlayerFactory& start);

Result<Compiler> open_compiler();

// The fastest build in the cache, or else a quick one of the module, which is admitted first.
Result<Build> build_to_run(const Compiler& compiler, const Engine& engine,
                           std::optional<referee::GameKind> game, const BuildOptions& options);

}  // namespace drydock::cli
