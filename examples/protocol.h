// The starters' main loop. It speaks the part of UCI and USI that the arena uses, for a `Position`
// that suits search.h and also has
//
//   kProtocol, kResignation       "uci" and "0000", or "usi" and "resign"
//   parse(text) and spell(move)   a move from and to the protocol's spelling
//   read(fields)                  the position that a FEN or an SFEN describes, if it is sound;
//   optional
#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <ranges>
#include <span>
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

template <typename Position>
std::optional<Position> read_position(std::span<const std::string> fields) {
  if constexpr (requires { Position::read(fields); }) {
    if (const auto board = Position::read(fields)) return Position(*board);
  }
  return std::nullopt;
}

template <typename Position>
long long count_lines(const Position& position, int depth, bool shows_each_move) {
  if (depth <= 0) return 1;
  long long lines = 0;
  for (const auto move : position.moves()) {
    const auto next = position.after(move);
    if (!next) continue;
    const long long below = count_lines(*next, depth - 1, false);
    if (shows_each_move) say(Position::spell(move) + ": " + std::to_string(below));
    lines += below;
  }
  return lines;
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
  // The arena sends `position startpos`, then `moves` and moves that it has checked, if any. A
  // match from a book may send `position fen` or `position sfen` with its fields instead.
  void set_position(const Words& words) {
    const auto moves = std::ranges::find(words, "moves");
    position_ = {};
    path_.clear();
    if (moves - words.begin() > 1 && words[1] != "startpos") {
      const auto start = read_position<Position>({words.begin() + 2, moves});
      if (!start) {
        say("info string cannot read that position");
        return;
      }
      position_ = *start;
    }
    path_.push_back({position_.key(), position_.in_check()});
    for (const std::string& word : std::span(moves, words.end()) | std::views::drop(1)) {
      if (word.size() < 4) break;
      position_ = position_.after(Position::parse(word)).value_or(position_);
      path_.push_back({position_.key(), position_.in_check()});
    }
  }

  // `go perft 4` counts the lines of four legal moves, for comparing with published counts.
  void perft(int depth) const {
    if constexpr (requires { position_.moves(); }) {
      say("Nodes searched: " + std::to_string(count_lines(position_, depth, true)));
    } else {
      say("info string this engine has no perft");
    }
  }

  // `go depth 5` uses neither the clock nor the seed, so it is the same work wherever it runs.
  void go(const Words& words) const {
    if (path_.empty()) {
      say(std::string("bestmove ") + Position::kResignation);
    } else if (const auto plies = number_after("perft", words)) {
      perft(*plies);
    } else {
      const auto depth = number_after("depth", words);
      auto search = depth ? Searcher(path_, kNoDeadline, 0)
                          : Searcher(path_, deadline_of<kPercent>(words), random_number());
      const auto move = search.best_move(position_, depth.value_or(kMaxPly));
      say("bestmove " + (move ? Position::spell(*move) : Position::kResignation));
    }
  }

  Position position_;
  // Empty after a position that could not be read.
  std::vector<Visit> path_{{position_.key(), false}};
};

}  // namespace starter
