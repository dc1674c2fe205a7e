#include "drydock/referee/frames.h"

#include <array>
#include <format>
#include <utility>

#include "drydock/referee/json.h"
#include "drydock/referee/text.h"

namespace drydock::referee {
namespace {

// In the order of `shogi::Kind`.
constexpr std::array kShogiValues{0, 100, 300, 400, 500, 800,  1000, 600,
                                  0, 700, 600, 600, 600, 1000, 1200};

int value_of(chess::Kind kind) { return 100 * chess::worth_in_pawns(kind); }
int value_of(shogi::Kind kind) { return kShogiValues[std::to_underlying(kind)]; }

template <typename Board>
int lead_on(const Board& board) {
  int lead = 0;
  for (const Square square : Board::kSquares) {
    const auto [kind, side] = board[square];
    lead += side == Side::First ? value_of(kind) : -value_of(kind);
  }
  return lead;
}

int lead_in(const chess::Position& position) { return lead_on(position.board); }

int lead_in(const shogi::Position& position) {
  int lead = lead_on(position.board);
  for (const shogi::Kind kind : shogi::kHandKinds)
    lead += value_of(kind) * (position.hands.first[kind] - position.hands.second[kind]);
  return lead;
}

}  // namespace

Frame frame_of(const Game& game) {
  Frame frame{game.position(), {}, {}};
  if (!game.moves().empty()) {
    frame.move = game.moves().back();
    frame.notation = game.last_notation();
  }
  const auto look_at = [&](const auto& history) {
    frame.check = in_check(history.positions.back());
    frame.material = lead_in(history.positions.back());
  };
  std::visit(look_at, game.history());
  return frame;
}

Result<std::vector<Frame>> frames_of(GameKind kind, const std::optional<std::string>& start,
                                     std::span<const std::string> moves) {
  auto game = Game::from_position(kind, start.value_or("startpos"));
  if (!game) return std::unexpected(game.error());
  std::vector frames{frame_of(*game)};
  for (const std::string& move : moves) {
    if (!game->play(move))
      return failure("bad_record",
                     std::format("Ply {}, {}, cannot be played", frames.size(), quote(move)),
                     "Give the legal moves of one game.");
    frames.push_back(frame_of(*game));
  }
  return frames;
}

Result<std::vector<Frame>> frames_of(const Record& record) {
  std::vector<std::string> moves;
  moves.reserve(record.moves.size());
  for (const MoveRecord& move : record.moves) moves.push_back(move.move);
  return frames_of(record.settings.game, record.settings.start, moves);
}

nlohmann::ordered_json to_json(const Frame& frame) {
  return {{"position", frame.position},
          {"move", or_null(frame.move)},
          {"notation", or_null(frame.notation)},
          {"check", frame.check},
          {"material", frame.material}};
}

nlohmann::ordered_json to_json(std::span<const Frame> frames) {
  auto list = nlohmann::ordered_json::array();
  for (const Frame& frame : frames) list.push_back(to_json(frame));
  return list;
}

}  // namespace drydock::referee
