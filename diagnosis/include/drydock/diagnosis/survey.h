// What can be told of an admitted engine without running it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "drydock/contract/data_file.h"
#include "drydock/diagnosis/diagnosis.h"
#include "drydock/instrumenter/module.h"

namespace drydock::diagnosis {

struct Headroom {
  // For JSON, and for people.
  std::string_view key;
  std::string_view label;
  std::uint64_t used;
  std::uint64_t limit;
  bool is_in_bytes = false;
};

struct Survey {
  std::vector<Headroom> headroom;
  Footprint footprint;
  // As it starts, and the instructions that this takes from a move of the default time.
  DockingWeight weight;
  std::uint64_t fee;
  // The imports that return ENOSYS.
  std::vector<std::string_view> unsupported;
  std::vector<std::string> warnings;
};

Footprint footprint_of(const Module& module, std::span<const DataFile> files);
Survey survey_of(const Module& module, std::span<const DataFile> files);

nlohmann::ordered_json to_json(const Survey& survey);

}  // namespace drydock::diagnosis
