// Each subcommand: what it is told, and the function that does it. main.cpp has the options' help.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "console.h"
#include "drydock/contract/time.h"
#include "drydock/referee/terms.h"

namespace drydock::cli {

struct EngineArguments {
  std::string module;
  // Each is PATH=LOCAL.
  std::vector<std::string> files;
};

struct Arguments {
  EngineArguments engine;
  EngineArguments opponent{"starter", {}};
  std::optional<referee::GameKind> game;
  std::optional<std::uint64_t> seed;
  Milliseconds movetime = kDefaultMoveTime;
  bool moves_second = false;
  std::string output;
  std::vector<std::string> records;
  std::optional<std::string> start;
  std::vector<std::string> moves;
};

Result<> check(const Arguments& arguments, const Console& console);
Result<> instrument(const Arguments& arguments, const Console& console);
Result<> compile(const Arguments& arguments, const Console& console);
Result<> run(const Arguments& arguments, const Console& console);
Result<> play(const Arguments& arguments, const Console& console);
Result<> judge(const Arguments& arguments, const Console& console);

}  // namespace drydock::cli
