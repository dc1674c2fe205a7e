// drydock judge: the referee's ruling on a list of moves.

#include <format>

#include "commands.h"
#include "drydock/referee/game.h"
#include "drydock/referee/text.h"

namespace drydock::cli {

Result<> judge(const Arguments& arguments, const Console& console) {
  // A list pasted in quotes is the same list. An empty argument is a bare `bestmove`.
  std::vector<std::string> moves;
  for (const std::string& argument : arguments.moves) {
    const auto words = referee::words_of(argument);
    if (words.empty()) moves.emplace_back();
    moves.insert(moves.end(), words.begin(), words.end());
  }
  const auto verdict = referee::judge(*arguments.game, arguments.start, moves);
  if (!verdict) return std::unexpected(verdict.error());

  const auto [winner, reason, plies] = *verdict;
  console.json({{"winner", winner ? Json(name_of(*winner)) : Json()},
                {"reason", name_of(reason)},
                {"plies", plies}});
  std::string ruling = reason == referee::Reason::Unfinished ? "Play goes on" : "Draw";
  if (winner) ruling = std::format("{} wins", title_of(*winner, *arguments.game));
  ruling += std::format(" after {} {}", plies, plies == 1 ? "ply" : "plies");
  if (reason != referee::Reason::Unfinished) ruling += std::format(": {}", name_of(reason));
  if (reason == referee::Reason::IllegalMove) ruling += ' ' + referee::quote(moves[plies]);
  console.line(ruling);
  return {};
}

}  // namespace drydock::cli
