// Answers the referee's UCI with a model's decisions.

#include <format>

#include "drydock/decision/model.h"
#include "drydock/referee/protocol.h"
#include "drydock/referee/text.h"

namespace drydock::decision {
namespace {

// `request` is the referee's own, so it is well formed.
referee::Game game_in(std::string_view request) {
  constexpr std::string_view kMoves = " moves ";
  request = request.substr(0, request.find('\n')).substr(request.find(' '));
  const std::size_t moves = request.find(kMoves);
  auto game =
      referee::Game::from_position(referee::GameKind::Chess, request.substr(0, moves)).value();
  if (moves != std::string_view::npos)
    for (const std::string_view move : referee::words_of(request.substr(moves + kMoves.size())))
      game.play(move);
  return game;
}

Turn turn_saying(std::string_view line, std::vector<Candidate> candidates = {}) {
  Turn turn;
  turn.output = std::format("{}\n", line);
  turn.candidates = std::move(candidates);
  return turn;
}

class ModelPlayer final : public Player {
 public:
  ModelPlayer(std::shared_ptr<Model> model, Cancellation cancellation)
      : model_(std::move(model)), cancellation_(std::move(cancellation)) {}

  Result<Turn> take_turn(std::string_view input, Milliseconds) override {
    for (const auto& [request, reply] : handshake_of(referee::GameKind::Chess))
      if (input == request) return turn_saying(reply);
    return decide(game_in(input)).transform([](Decision decision) {
      return turn_saying("bestmove " + decision.move, std::move(decision.candidates));
    });
  }

 private:
  Result<Decision> decide(const referee::Game& game) {
    if (auto forced = forced_move(game)) return std::move(*forced);
    for (int failures = 1;; ++failures) {
      model_->wait_for_turn(cancellation_);
      auto decision = model_->ask(game, cancellation_);
      if (decision) return std::move(*decision);
      const auto pause = model_->pause_after(decision.error(), failures);
      if (const auto waited = cancellation_.wait_for({}, pause.value_or(Milliseconds())); !waited)
        return std::unexpected(waited.error());
      if (!pause)
        return failure(kModelFailed,
                       std::format("{}, at call {}", decision.error().cause, failures),
                       "Check the model's URL, its key, and that its server is running.");
    }
  }

  std::shared_ptr<Model> model_;
  Cancellation cancellation_;
};

}  // namespace

std::unique_ptr<Player> start_player(std::shared_ptr<Model> model, Cancellation cancellation) {
  return std::make_unique<ModelPlayer>(std::move(model), std::move(cancellation));
}

}  // namespace drydock::decision
