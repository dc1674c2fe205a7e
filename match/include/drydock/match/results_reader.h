// Who beat whom, from any PGN or from records.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "drydock/referee/ratings.h"
#include "drydock/system/file.h"

namespace drydock::match {

class ResultsReader {
 public:
  // A file, which may be gzipped, or a match's folder. Errors in it are `bad_record`.
  Result<> read(const Path& path);

  // For the first of the two names: 0, 1 or 2. A game with no result, or against oneself, is
  // skipped.
  void add(const std::string& first, const std::string& second, std::optional<int> half_points);

  // A later module under the same name is another player, with its hash after the name.
  std::string name_for(const std::string& name, const std::string& sha256);

  // In the order of the players' numbers.
  std::vector<std::string> names;
  referee::ResultsTable table;
  std::uint64_t games = 0;
  std::uint64_t skipped = 0;

 private:
  referee::PlayerIndex number_of(const std::string& name);

  std::unordered_map<std::string, referee::PlayerIndex> numbers_;
  std::unordered_map<std::string, std::string> first_hashes_;
};

}  // namespace drydock::match
