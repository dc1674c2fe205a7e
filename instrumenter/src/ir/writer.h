#pragma once

#include <string>

#include "ir/program.h"

namespace drydock {

// A whole module in the binary format: the program's code, with the admitted module's memory,
// tables and globals.
std::string write_module(Program& program);

}  // namespace drydock
