// What two engines print in a game, with a form feed between turns, and every record made of it.

#include <nlohmann/json.hpp>
#include <ranges>

#include "drydock/referee/frames.h"
#include "drydock/referee/play.h"
#include "targets.h"

namespace drydock::fuzz {
namespace {

class Recital final : public Player {
 public:
  explicit Recital(std::string_view text) : rest_(text) {}

  Result<Turn> take_turn(std::string_view input, Milliseconds) override {
    Turn turn;
    if (input.empty()) return turn;
    turn.output = rest_.substr(0, rest_.find('\f'));
    rest_.remove_prefix(std::min(rest_.size(), turn.output.size() + 1));
    return turn;
  }

 private:
  std::string_view rest_;
};

bool has_moves(referee::GameKind game, std::string_view bytes) {
  Recital both(bytes);
  const std::string name(bytes.substr(0, bytes.find('\n')));
  const referee::Record record = referee::play_game(
      {.game = game, .players = {{name, std::string(64, 'a')}, {"b", std::string(64, 'b')}}}, both,
      both);
  promise(record.outcome.is_over() && !record.failure);
  promise(is_printable(record.explanation), record.explanation);
  promise(frames_of(record).value().size() == record.moves.size() + 1);

  const auto again = referee::parse_record(to_json(record).dump());
  promise(again.has_value(), again ? "" : again.error().message);
  promise(again->moves == record.moves && again->outcome == record.outcome);
  const std::string text =
      game == referee::GameKind::Chess ? to_pgn(record) : to_kif(record) + to_csa(record);
  for (const auto line : text | std::views::split('\n'))
    promise(is_printable(std::string_view(line)), text);
  return !record.moves.empty();
}

}  // namespace

bool engine_output(std::string_view bytes) {
  const bool is_chess = has_moves(referee::GameKind::Chess, bytes);
  return has_moves(referee::GameKind::Shogi, bytes) || is_chess;
}

}  // namespace drydock::fuzz
