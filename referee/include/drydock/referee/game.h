// A game of either kind, driven by the text that engines send.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "drydock/contract/error.h"
#include "drydock/referee/chess.h"
#include "drydock/referee/shogi.h"
#include "drydock/referee/terms.h"

namespace drydock::referee {

// There is one more position than there are moves.
template <typename Position, typename Move>
struct History {
  std::vector<Position> positions;
  std::vector<Move> moves;
};
using ChessHistory = History<chess::Position, chess::Move>;
using ShogiHistory = History<shogi::Position, shogi::Move>;
using AnyHistory = std::variant<ChessHistory, ShogiHistory>;

class Game {
 public:
  // From the standard start.
  explicit Game(GameKind kind);
  // From a FEN or an SFEN, which may be over already. The error's code is `bad_position`.
  static Result<Game> from_position(GameKind kind, std::string_view start);

  // Takes what the side to move said after `bestmove`, and tells whether a move was played.
  // Anything but a legal move ends the game, and nothing changes a game that is over.
  bool play(std::string_view answer);

  GameKind kind() const;
  Side to_move() const;
  Outcome outcome() const { return outcome_; }
  const AnyHistory& history() const { return history_; }
  // The moves played, in UCI's or USI's spelling.
  const std::vector<std::string>& moves() const { return moves_; }
  std::vector<std::string> legal_moves() const;
  // The current position as a FEN or an SFEN.
  std::string position() const;
  // The last move as people write it, in SAN or in Japanese; empty before the first.
  std::string last_notation() const;

 private:
  explicit Game(AnyHistory history);
  Outcome rule_on_position() const;

  AnyHistory history_;
  std::vector<std::string> moves_;
  Outcome outcome_;
};

struct Verdict {
  std::optional<Side> winner;
  Reason reason = Reason::Unfinished;
  int plies = 0;

  bool operator==(const Verdict&) const = default;
};

// Rules on a list of answers. Those that follow the end of the game are not played, and a start
// that is over already is ruled at 0 plies. The limit on plies counts from `start`.
Result<Verdict> judge(GameKind kind, std::optional<std::string_view> start,
                      std::span<const std::string> moves);

}  // namespace drydock::referee
