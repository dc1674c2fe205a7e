// A game as a person follows it: a live board on a terminal, and a list of moves elsewhere.
#pragma once

#include <deque>
#include <string>

#include "console.h"
#include "drydock/referee/play.h"

namespace drydock::cli {

class GameView {
 public:
  GameView(const Console& console, const referee::GameSettings& settings);

  void show_move(const referee::Game& game, const referee::MoveRecord& move);
  void show_end(const referee::Record& record) const;

 private:
  void draw(const referee::Game& game);

  const Console& console_;
  bool is_live_;
  std::string last_board_;
  std::deque<std::string> recent_moves_;
  std::size_t drawn_lines_ = 0;
};

}  // namespace drydock::cli
