// The words that both games share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace drydock::referee {

enum class GameKind : std::uint8_t { Chess, Shogi };
inline constexpr std::array kGameKinds{GameKind::Chess, GameKind::Shogi};

std::string_view name_of(GameKind game);
std::optional<GameKind> parse_game_kind(std::string_view name);

// `First` moves first from the standard start: White in chess, Sente in shogi.
enum class Side : std::uint8_t { First, Second };
inline constexpr std::array kSides{Side::First, Side::Second};

constexpr Side opponent_of(Side side) { return side == Side::First ? Side::Second : Side::First; }

// As records have it: "black" for the first side, in chess too, and "white" for the second.
std::string_view name_of(Side side);
// As players say it: "White" and "Black", or "Sente" and "Gote".
std::string_view title_of(Side side, GameKind game);

template <typename T>
struct BySide {
  T first{};
  T second{};

  constexpr T& operator[](Side side) { return side == Side::First ? first : second; }
  constexpr const T& operator[](Side side) const { return side == Side::First ? first : second; }
  bool operator==(const BySide&) const = default;
};

enum class Reason : std::uint8_t {
  Unfinished,
  Checkmate,
  Stalemate,
  InsufficientMaterial,
  Repetition,
  FiftyMoves,
  MaxMoves,
  PerpetualCheck,
  Declaration,
  IllegalDeclaration,
  IllegalMove,
  Resign,
  Timeout,
  Crash,
  NoHandshake,
  // Only a match that asks for it ends a game so.
  Adjudication,
  // The arena failed, so nobody won, lost or drew.
  Void,
};

std::string_view name_of(Reason reason);
std::optional<Reason> parse_reason(std::string_view name);

struct Outcome {
  std::optional<Side> winner;
  Reason reason = Reason::Unfinished;

  constexpr bool is_over() const { return reason != Reason::Unfinished; }
  bool operator==(const Outcome&) const = default;
};

constexpr Outcome win_for(Side side, Reason reason) { return {side, reason}; }
constexpr Outcome loss_for(Side side, Reason reason) { return {opponent_of(side), reason}; }
constexpr Outcome no_winner(Reason reason) { return {std::nullopt, reason}; }

// "1-0" when the first side won, "0-1", "1/2-1/2", or "*" for a void or unfinished game.
std::string_view score_of(Outcome outcome);

}  // namespace drydock::referee
