// The starters' main loop. It speaks the part of UCI and USI that the arena uses, for a `Position`
// that suits search.h and also has
//
//   kProtocol, kResignation       "uci" and "0000", or "usi" and "resign"
//   parse(text) and spell(move)   a move from and to the protocol's spelling
#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ranges>
#include <string>
#include <vector>

#include "search.h"

namespace starter {

// The starters think for a tenth of their time, to keep games short. Using more is the easiest way
// to beat them; leave a margin, as an engine that is late loses.
inline constexpr int kPercentOfTimeUsed = 10;

using Words = std::vector<std::string>;

// The words of the next line; false at the end of the input.
inline bool read_line(Words& words) {
  words.assign(1, "");
  for (int letter = std::getchar(); letter != '\n'; letter = std::getchar()) {
    if (letter == EOF) return false;
    if (letter > ' ') {
      words.back() += static_cast<char>(letter);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return true;
}

// From `go movetime 100` or `go btime 0 wtime 0 byoyomi 100`.
inline std::chrono::milliseconds time_limit(const Words& go) {
  for (std::size_t index = 0; index + 1 < go.size(); ++index) {
    if (go[index] == "movetime" || go[index] == "byoyomi") {
      return std::chrono::milliseconds(std::strtol(go[index + 1].c_str(), nullptr, 10));
    }
  }
  return std::chrono::milliseconds(100);
}

// This calls WASI's `random_get`, which the arena seeds anew for each game.
inline std::size_t random_number() {
  std::size_t number = 0;
  return getentropy(&number, sizeof number) == 0 ? number : 0;
}

template <typename Position>
class Engine {
 public:
  void run() {
    for (Words words; read_line(words) && words.front() != "quit";) {
      const std::string& command = words.front();
      if (command == Position::kProtocol) {
        say("id name Drydock starter");
        say(command + "ok");
      } else if (command == "isready") {
        say("readyok");
      } else if (command == "position") {
        set_position(words);
      } else if (command == "go") {
        go(time_limit(words));
      }
      // The arena sees only what was written before the next read.
      std::fflush(stdout);
    }
  }

 private:
  // The arena sends `position startpos`, then `moves` and moves that it has checked, if any.
  void set_position(const Words& words) {
    position_ = {};
    path_ = {{position_.key(), false}};
    for (const std::string& word : words | std::views::drop(3)) {
      if (word.size() < 4) break;
      position_ = position_.after(Position::parse(word)).value_or(position_);
      path_.push_back({position_.key(), position_.in_check()});
    }
  }

  void go(std::chrono::microseconds limit) const {
    const auto deadline = Clock::now() + limit * kPercentOfTimeUsed / 100;
    const auto move = Search<Position>(path_, deadline, random_number()).best_move(position_);
    say("bestmove " + (move ? Position::spell(*move) : Position::kResignation));
  }

  Position position_;
  std::vector<Visit> path_{{position_.key(), false}};
};

}  // namespace starter
