// The games of rounds as others get them: in replies, as PGN, and in the operator's export.
#pragma once

#include <string>

#include "json.h"
#include "rounds/rows.h"

namespace drydock::server {

Json players_json(const std::array<RoundPlayer, 2>& players);
Json board_json(const RoundBoard& board, int failed_calls);
// The board's fields, every move and decision, and the PGN.
Json round_game_json(const Round& round, const RoundBoard& board, int failed_calls,
                     const referee::Record& record);
std::string round_game_pgn(const Round& round, const RoundBoard& board, referee::Record record);

// Writes every game that has ended to a new .jsonl or .pgn file, and gives their number.
Result<std::int64_t> export_round_games(Sql& sql, const Path& file);

}  // namespace drydock::server
