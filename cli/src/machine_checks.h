// What Drydock asks of a machine, one check at a time.
#pragma once

#include <span>
#include <string>

#include "drydock/contract/error.h"

namespace drydock::cli {

// What is there, or what is lacking and what to do about it.
using Finding = Result<std::string>;

struct MachineCheck {
  const char* name;
  Finding (*run)();
  // What an optional thing is for. No engine runs without the others.
  const char* serves = nullptr;
};

std::span<const MachineCheck> machine_checks();

// Compiles the starter afresh, and gives it a turn.
Finding try_an_engine();

}  // namespace drydock::cli
