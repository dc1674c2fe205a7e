#include "drydock/referee/game.h"

#include <utility>

#include "drydock/contract/limits.h"

namespace drydock::referee {
namespace {

// Where the two games differ, there is an overload for each.

Outcome rule_on_non_move(const chess::Position& position, std::string_view answer) {
  const bool resigns = answer == "(none)" || answer == "0000";
  return loss_for(position.to_move, resigns ? Reason::Resign : Reason::IllegalMove);
}

Outcome rule_on_non_move(const shogi::Position& position, std::string_view answer) {
  const Side side = position.to_move;
  if (answer == "resign") return loss_for(side, Reason::Resign);
  if (answer != "win") return loss_for(side, Reason::IllegalMove);
  return may_declare_win(position) ? win_for(side, Reason::Declaration)
                                   : loss_for(side, Reason::IllegalDeclaration);
}

std::string position_of(const ChessHistory& history) { return to_fen(history.positions.back()); }
std::string position_of(const ShogiHistory& history) { return to_sfen(history.positions.back()); }

std::string notation_of(const ChessHistory& history, std::size_t ply) {
  return to_san(history.positions[ply], history.moves[ply]);
}

std::string notation_of(const ShogiHistory& history, std::size_t ply) {
  const auto previous = ply > 0 ? std::optional(history.moves[ply - 1]) : std::nullopt;
  return to_japanese(history.moves[ply], previous);
}

AnyHistory history_from(const chess::Position& start) { return ChessHistory{{start}, {}}; }
AnyHistory history_from(const shogi::Position& start) { return ShogiHistory{{start}, {}}; }

Result<AnyHistory> parse_start(GameKind kind, std::string_view text) {
  const auto begin = [](const auto& start) { return history_from(start); };
  return kind == GameKind::Chess ? chess::parse_fen(text).transform(begin)
                                 : shogi::parse_sfen(text).transform(begin);
}

// Out here, no member of the same name hides each game's own `legal_moves`.
std::vector<std::string> spell_legal_moves(const auto& position) {
  std::vector<std::string> texts;
  for (const auto& move : legal_moves(position)) texts.push_back(to_text(move));
  return texts;
}

}  // namespace

Game::Game(GameKind kind) : Game(*parse_start(kind, "startpos")) {}

Game::Game(AnyHistory history) : history_(std::move(history)), outcome_(rule_on_position()) {}

Result<Game> Game::from_position(GameKind kind, std::string_view start) {
  return parse_start(kind, start).transform([](AnyHistory history) {
    return Game(std::move(history));
  });
}

bool Game::play(std::string_view answer) {
  if (outcome_.is_over()) return false;
  const auto advance = [&](auto& history) {
    const auto& now = history.positions.back();
    const auto move = parse_move(now, answer);
    if (!move) {
      outcome_ = rule_on_non_move(now, answer);
      return false;
    }
    history.positions.push_back(after(now, *move));
    history.moves.push_back(*move);
    moves_.push_back(to_text(*move));
    outcome_ = rule_on_position();
    return true;
  };
  return std::visit(advance, history_);
}

// Any other ending outranks the limit on plies.
Outcome Game::rule_on_position() const {
  const Outcome outcome =
      std::visit([](const auto& history) { return outcome_of(history.positions); }, history_);
  return outcome.is_over() || moves_.size() < kMaxPlies ? outcome : no_winner(Reason::MaxMoves);
}

GameKind Game::kind() const {
  return std::holds_alternative<ChessHistory>(history_) ? GameKind::Chess : GameKind::Shogi;
}

Side Game::to_move() const {
  return std::visit([](const auto& history) { return history.positions.back().to_move; }, history_);
}

std::vector<std::string> Game::legal_moves() const {
  return std::visit([](const auto& history) { return spell_legal_moves(history.positions.back()); },
                    history_);
}

std::string Game::position() const {
  return std::visit([](const auto& history) { return position_of(history); }, history_);
}

std::string Game::last_notation() const {
  if (moves_.empty()) return {};
  return std::visit([&](const auto& history) { return notation_of(history, moves_.size() - 1); },
                    history_);
}

Result<Verdict> judge(GameKind kind, std::optional<std::string_view> start,
                      std::span<const std::string> moves) {
  return Game::from_position(kind, start.value_or("startpos")).transform([&](Game game) {
    for (const std::string& move : moves) game.play(move);
    const auto [winner, reason] = game.outcome();
    return Verdict{winner, reason, static_cast<int>(game.moves().size())};
  });
}

}  // namespace drydock::referee
