#include "drydock/decision/request.h"

#include <array>
#include <format>
#include <nlohmann/json.hpp>

#include "drydock/referee/diagram.h"
#include "drydock/referee/text.h"

namespace drydock::decision {
namespace {

using referee::ChessHistory;
using referee::Game;
using referee::GameKind;
using referee::Side;

struct Sample {
  std::string_view start;
  std::string_view moves;
};

constexpr auto kSamples = std::to_array<Sample>({
    {"startpos", ""},
    // A check, and a third repetition.
    {"startpos", "e2e4 f7f5 d2d4 e7e6 a2a4 f8b4"},
    {"startpos", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1"},
    // Castling, en passant, promotion and each capture.
    {"1n1qk3/2Pp3b/8/r3P3/8/8/8/R3K2R b KQ - 0 30", "d7d5"},
    // Checkmate and stalemate.
    {"7k/8/6K1/8/8/8/8/5Q2 w - - 0 60", ""},
});

std::string moves_so_far(const ChessHistory& history) {
  std::string text;
  for (const auto& [position, move] : std::views::zip(history.positions, history.moves)) {
    const bool is_white = position.to_move == Side::First;
    if (is_white || text.empty())
      text += std::format(" {}{}", position.move_number, is_white ? "." : "...");
    text += ' ' + to_san(position, move);
  }
  return text.empty() ? " none" : text;
}

std::string state_of(const Game& game) {
  const auto& history = std::get<ChessHistory>(game.history());
  const referee::chess::Position& now = history.positions.back();
  referee::BySide<int> material;
  for (const referee::Square square : referee::chess::Board::kSquares)
    material[now.board[square].side] += worth_in_pawns(now.board[square].kind);
  return std::format(
      "A game of chess. White's pieces are in upper case and Black's in lower case, and the piece "
      "that moved last is in brackets.\n\n"
      "{0}\n"
      "FEN: {1}\n"
      "Moves so far:{2}\n"
      "Material in pawns: White {3}, Black {4}.\n"
      "{5} to move{6}. You play {5}.",
      draw_position(game, referee::DiagramStyle::Plain), game.position(), moves_so_far(history),
      material.first, material.second, title_of(now.to_move, GameKind::Chess),
      in_check(now) ? ", and in check" : "");
}

}  // namespace

std::string request_for(const Game& game, const std::vector<Option>& options,
                        std::string_view model) {
  nlohmann::ordered_json request{{"model", model}, {"state", state_of(game)}};
  auto& question = request["questions"]["move"] = {{"type", "choice"}, {"instructions", kQuestion}};
  auto& criteria = question["criteria"];
  for (const Option& option : options) criteria[option.notation] = option.description;
  return request.dump();
}

std::string sample_requests() {
  std::string text;
  for (const auto& [start, moves] : kSamples) {
    Game game = Game::from_position(GameKind::Chess, start).value();
    for (const std::string_view move : referee::words_of(moves)) game.play(move);
    text += (text.empty() ? "[\n" : ",\n") + request_for(game, options_in(game), "MODEL");
  }
  return text + "\n]\n";
}

}  // namespace drydock::decision
