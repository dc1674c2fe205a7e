// The starters' main loop. It speaks the part of UCI and USI that the arena uses, for a `Position`
// that suits search.h and also has
//
//   kProtocol, kResignation       "uci" and "0000", or "usi" and "resign"
//   parse(text) and spell(move)   a move from and to the protocol's spelling
#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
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

inline std::optional<int> number_after(std::string_view name, const Words& words) {
  const auto word = std::ranges::find(words, name);
  if (word == words.end() || word + 1 == words.end()) return std::nullopt;
  return static_cast<int>(std::strtol(word[1].c_str(), nullptr, 10));
}

// From `go movetime 100` or `go btime 0 wtime 0 byoyomi 100`.
template <int kPercent>
Clock::time_point deadline_of(const Words& go) {
  const std::chrono::microseconds limit = std::chrono::milliseconds(
      number_after("movetime", go).value_or(number_after("byoyomi", go).value_or(100)));
  return Clock::now() + limit * kPercent / 100;
}

// This calls WASI's `random_get`, which the arena seeds anew for each game.
inline std::uint64_t random_number() {
  std::uint64_t number = 0;
  return getentropy(&number, sizeof number) == 0 ? number : 0;
}

template <typename Position, typename Searcher = Search<Position>,
          int kPercent = kPercentOfTimeUsed>
class Engine {
 public:
  void run(const char* name = "Drydock starter") {
    for (Words words; read_line(words) && words.front() != "quit";) {
      const std::string& command = words.front();
      if (command == Position::kProtocol) {
        say(std::string("id name ") + name);
        say(command + "ok");
      } else if (command == "isready") {
        say("readyok");
      } else if (command == "position") {
        set_position(words);
      } else if (command == "go") {
        go(words);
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

  // `go depth 5` uses neither the clock nor the seed, so it is the same work wherever it runs.
  void go(const Words& words) const {
    const auto depth = number_after("depth", words);
    auto search = depth ? Searcher(path_, kNoDeadline, 0)
                        : Searcher(path_, deadline_of<kPercent>(words), random_number());
    const auto move = search.best_move(position_, depth.value_or(kMaxPly));
    say("bestmove " + (move ? Position::spell(*move) : Position::kResignation));
  }

  Position position_;
  std::vector<Visit> path_{{position_.key(), false}};
};

}  // namespace starter
