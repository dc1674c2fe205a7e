// What the operator gives rounds: the models and the openings.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "drydock/decision/model.h"
#include "drydock/match/opening_list.h"
#include "drydock/server/config.h"

namespace drydock::server {

struct RoundSupplies {
  struct Openings {
    std::string_view source;
    match::OpeningList list;
    std::string text;
    std::string sha256;
  };

  // Reads the keys and the openings. The error's code is `bad_config` or `bad_book`.
  static Result<RoundSupplies> load(const Config& config);

  std::map<std::string, std::unique_ptr<decision::Model>> models;
  // With no model there are none, and rounds are closed.
  std::optional<Openings> openings;
};

}  // namespace drydock::server
