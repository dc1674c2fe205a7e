// A match's folder: games.jsonl, with a record a line in the order of the games, and the same games
// as games.pgn or in kif/. Whenever the writer is killed, it opens with the games that were whole.
#pragma once

#include <fstream>
#include <optional>

#include "drydock/referee/record.h"
#include "drydock/system/file.h"

namespace drydock::match {

class Journal {
 public:
  static constexpr const char* kGamesFile = "games.jsonl";

  // `identity` has what the records do not tell of how they came about.
  static Result<Journal> open(const Path& folder, const std::string& identity);

  // The next game that it had when it was opened, if it had so many.
  Result<std::optional<referee::Record>> next_saved();
  // Once the saved games have all been read.
  Result<> append(const referee::Record& record);

  std::unexpected<Error> belongs_to_another() const;

 private:
  Journal(Path folder, Descriptor lock) : folder_(std::move(folder)), lock_(std::move(lock)) {}

  Result<> export_game(const referee::Record& record);

  Path folder_;
  Descriptor lock_;
  std::ifstream saved_;
  std::size_t games_ = 0;
  std::uintmax_t games_bytes_ = 0;
  std::uintmax_t pgn_bytes_ = 0;
};

}  // namespace drydock::match
