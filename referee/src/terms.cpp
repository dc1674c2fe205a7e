#include "drydock/referee/terms.h"

#include <utility>

namespace drydock::referee {

std::string_view name_of(GameKind game) { return game == GameKind::Chess ? "chess" : "shogi"; }

std::optional<GameKind> parse_game_kind(std::string_view name) {
  for (const GameKind game : kGameKinds) {
    if (name == name_of(game)) return game;
  }
  return std::nullopt;
}

std::string_view name_of(Side side) { return side == Side::First ? "black" : "white"; }

std::string_view title_of(Side side, GameKind game) {
  if (game == GameKind::Chess) return side == Side::First ? "White" : "Black";
  return side == Side::First ? "Sente" : "Gote";
}

std::string_view name_of(Reason reason) {
  switch (reason) {
    case Reason::Unfinished: return "unfinished";
    case Reason::Checkmate: return "checkmate";
    case Reason::Stalemate: return "stalemate";
    case Reason::InsufficientMaterial: return "insufficient_material";
    case Reason::Repetition: return "repetition";
    case Reason::FiftyMoves: return "fifty_moves";
    case Reason::MaxMoves: return "max_moves";
    case Reason::PerpetualCheck: return "perpetual_check";
    case Reason::Declaration: return "declaration";
    case Reason::IllegalDeclaration: return "illegal_declaration";
    case Reason::IllegalMove: return "illegal_move";
    case Reason::Resign: return "resign";
    case Reason::Timeout: return "timeout";
    case Reason::Crash: return "crash";
    case Reason::NoHandshake: return "no_handshake";
    case Reason::Adjudication: return "adjudication";
    case Reason::Void: return "void";
  }
  std::unreachable();
}

std::optional<Reason> parse_reason(std::string_view name) {
  for (std::uint8_t number = 0; number <= std::to_underlying(Reason::Void); ++number) {
    if (name == name_of(static_cast<Reason>(number))) return static_cast<Reason>(number);
  }
  return std::nullopt;
}

std::string_view score_of(Outcome outcome) {
  if (outcome.winner) return outcome.winner == Side::First ? "1-0" : "0-1";
  return outcome.is_over() && outcome.reason != Reason::Void ? "1/2-1/2" : "*";
}

}  // namespace drydock::referee
