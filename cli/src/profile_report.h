// A profile with its functions named, and the forms in which it is shown.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "inspection.h"

namespace drydock::cli {

struct ProfileReport {
  // `counts` are those of `turns`, and of no others.
  ProfileReport(const TracedEngine& traced, CallProfile counts,
                std::span<const diagnosis::SeenTurn> seen);

  double share_of(std::uint64_t count) const {
    return instructions == 0 ? 0 : static_cast<double>(count) / static_cast<double>(instructions);
  }

  std::string engine;
  std::vector<diagnosis::SeenTurn> turns;
  // Its functions are in order of `self`, the most first.
  CallProfile profile;
  // Safe to print.
  std::map<std::uint64_t, std::string> names;
  std::map<std::uint64_t, std::string> short_names;
  std::vector<std::string> warnings;
  std::uint64_t instructions = 0;
  std::uint64_t heavy = 0;
  std::uint64_t wasi = 0;
  // On top of the instructions.
  std::uint64_t docking = 0;
  std::optional<std::uint64_t> stack_used;
  std::optional<std::uint64_t> stack_size;
};

// "10,000 instructions in 1 turn...", and its shares.
std::vector<std::string> summary_of(const ProfileReport& report);
void show_profile(const Console& console, const ProfileReport& report, std::size_t top);
Json to_json(const ProfileReport& report);

}  // namespace drydock::cli
