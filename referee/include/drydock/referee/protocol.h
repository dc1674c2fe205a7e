// UCI and USI, as far as the arena speaks them.
//
// Each turn's output is read alone. A last line without its LF is dropped, and not joined to the
// next turn's output, so no part of a reply can be given ahead of its question.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "drydock/contract/time.h"
#include "drydock/referee/terms.h"

namespace drydock::referee {

struct Exchange {
  std::string_view request;
  // Empty when none is needed.
  std::string_view reply;
};

// The turns before a game, each within `kSetupTime`: start-up, `uci` or `usi`, and `isready`.
std::array<Exchange, 3> handshake_of(GameKind game);
// Whether a line of `output` starts with the word that `exchange` waits for.
bool answers(const Exchange& exchange, std::string_view output);

// The two lines of a turn, and both together. None has a final LF.
std::string position_line(GameKind game, std::span<const std::string> moves,
                          const std::optional<std::string>& start);
std::string go_line(GameKind game, Milliseconds movetime);
std::string move_request(GameKind game, std::span<const std::string> moves, Milliseconds movetime,
                         const std::optional<std::string>& start = {});

// An engine's opinion, from its own side.
struct Evaluation {
  enum class Type : std::uint8_t { Centipawns, Mate, Mated };

  Type type = Type::Centipawns;
  // Centipawns, or the distance to mate, which `score mate +` and `score mate -` leave out.
  std::optional<std::int32_t> value;

  bool operator==(const Evaluation&) const = default;
};

// As records name them.
inline constexpr std::array<std::string_view, 3> kEvaluationTypes{"cp", "mate", "mated"};

// From the last `info` line before `bestmove` that has an exact score of the first `multipv` line.
struct SearchInfo {
  std::optional<std::int32_t> depth;
  std::optional<std::int64_t> nodes;
  std::optional<Evaluation> evaluation;

  bool operator==(const SearchInfo&) const = default;
};

struct MoveReply {
  // The word after `bestmove`: any bytes at all, or none.
  std::string answer;
  SearchInfo search;
};

// Empty when no line of `output` starts with `bestmove`.
std::optional<MoveReply> read_move_reply(std::string_view output);

}  // namespace drydock::referee
