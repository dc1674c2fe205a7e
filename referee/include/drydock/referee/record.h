// What is kept of a game, and the formats that it is written in. See docs/records.md.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "drydock/contract/error.h"
#include "drydock/contract/player.h"
#include "drydock/contract/time.h"
#include "drydock/referee/protocol.h"
#include "drydock/referee/terms.h"

namespace drydock::referee {

// Raise the number with any change that could break a reader.
inline constexpr std::string_view kRecordFormat = "drydock-record/1";

struct Entrant {
  // Any text: each format makes it safe.
  std::string name;
  std::string sha256;
  // In place of the game's, for time odds.
  std::optional<Milliseconds> movetime = {};

  bool operator==(const Entrant&) const = default;
};

// Ends a game once both sides' evaluations have agreed for so many moves each.
struct Adjudication {
  struct Rule {
    int centipawns = 0;
    int moves = 0;
    int after_move = 0;

    bool operator==(const Rule&) const = default;
  };

  // That one side leads by at least so much, and that neither leads by more.
  std::optional<Rule> win;
  std::optional<Rule> draw;

  bool operator==(const Adjudication&) const = default;
};

struct GameSettings {
  GameKind game = GameKind::Chess;
  // Only recorded here: each player is made with its own `random_state`.
  std::uint64_t seed = 0;
  Milliseconds movetime = kDefaultMoveTime;
  BySide<Entrant> players;
  // Moves that are played for the two sides, at no cost.
  std::vector<std::string> opening = {};
  // A FEN or an SFEN, in place of the standard start.
  std::optional<std::string> start = {};
  Adjudication adjudication = {};

  Milliseconds movetime_of(Side side) const { return players[side].movetime.value_or(movetime); }
  bool operator==(const GameSettings&) const = default;
};

struct Usage {
  std::uint64_t instructions = 0;
  std::uint64_t charged = 0;
  std::uint64_t memory_bytes = 0;

  std::uint64_t time_ms() const { return charged / kInstructionsPerMillisecond; }
  // In instructions.
  std::uint64_t docking_fee() const { return charged - std::min(charged, instructions); }
  bool operator==(const Usage&) const = default;
};

struct MoveRecord {
  Side side = Side::First;
  std::string move;
  // SAN or Japanese.
  std::string notation;
  Usage usage;
  SearchInfo search;
  // As a Turn has them.
  std::vector<Candidate> candidates = {};

  bool operator==(const MoveRecord&) const = default;
};

// Why a game is void, and whose turn it was.
struct ArenaFailure {
  Side side = Side::First;
  Error error;
};

struct Record {
  GameSettings settings;
  std::vector<MoveRecord> moves;
  Outcome outcome;
  // One sentence that is safe to print. It may quote an engine's illegal move.
  std::string explanation;
  std::optional<ArenaFailure> failure;
};

// The sum over a side's moves, with the most memory that any of them had.
Usage total_usage(const Record& record, Side side);

// Whether two runs gave the same game. A fault near the time limit may be named a crash or a
// timeout, so the two count as equal and explanations are not compared.
bool records_agree(const Record& one, const Record& other);

nlohmann::ordered_json to_json(const Record& record);
nlohmann::ordered_json to_json(std::span<const Candidate> candidates);
// Also reads an arena's public record, which has no hashes. The error's code is `bad_record`.
Result<Record> parse_record(std::string_view json);
// For a game of chess.
std::string to_pgn(const Record& record);
// Each of `tags` takes the place of the usual one of its name, or else follows them.
using PgnTags = std::vector<std::pair<std::string_view, std::string>>;
std::string to_tagged_pgn(const Record& record, const PgnTags& tags);
// For a game of shogi, in UTF-8.
std::string to_kif(const Record& record);
std::string to_csa(const Record& record);

// In pawns or as a mate: "+0.30", "-M3", or "+M" when the distance is unknown.
std::string to_text(const Evaluation& evaluation);
// Evaluation, depth and time, as far as they are known: "+0.30/8 0.012s". For a model, its
// candidates: "e4 0.620, d4 0.250".
std::string summary_of(const MoveRecord& move);

}  // namespace drydock::referee
