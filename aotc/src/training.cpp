#include "training.h"

#include <algorithm>
#include <functional>
#include <ranges>

#include "drydock/referee/play.h"
#include "drydock/runtime/engine_process.h"

namespace drydock {
namespace {

using referee::GameKind;
using Counters = std::vector<std::uint64_t>;

// Quick moves carry the game toward its ending, and longer ones reach the deep parts of a search.
constexpr Milliseconds kShortThought{2};
constexpr Milliseconds kLongThought{12};
constexpr std::size_t kPliesPerLongThought = 8;
constexpr std::size_t kPlies = 112;
constexpr std::uint64_t kInstructions = 150 * kInstructionsPerMillisecond;
// A real game thinks far longer than this one, but starts up only once too.
constexpr std::uint64_t kStartUpDiscount = 64;

// Real engines take a few seconds. No move starts after the first of these, or ends after the
// second.
constexpr std::chrono::seconds kTimeToStop{15};
constexpr std::chrono::seconds kTimeToGiveUp{30};

// The engine plays both sides. It has a real game's time, so going over what it is told is no loss.
Result<> play_itself(GameKind kind, Player& engine, const std::function<void(double)>& progress) {
  referee::Game game(kind);
  std::uint64_t spent = 0;
  const auto end = Clock::now() + kTimeToStop;
  for (std::size_t ply = 0; ply < kPlies && spent < kInstructions && Clock::now() < end; ++ply) {
    if (game.outcome().is_over()) {
      // Another first move, for an engine that would play the same game again.
      game = referee::Game(kind);
      game.play(game.legal_moves()[ply % game.legal_moves().size()]);
    }
    const Milliseconds time = ply % kPliesPerLongThought == 1 ? kLongThought : kShortThought;
    const auto turn = engine.take_turn(move_request(kind, game.moves(), time), kDefaultMoveTime);
    if (!turn) return std::unexpected(turn.error());
    if (turn->end != TurnEnd::Waiting) break;
    spent += turn->instructions;
    // With no time to think, an engine may have no move to give.
    const auto reply = referee::read_move_reply(turn->output);
    const std::vector<std::string> legal = game.legal_moves();
    game.play(reply && std::ranges::contains(legal, reply->answer) ? reply->answer
                                                                   : legal[ply % legal.size()]);
    progress(
        std::max(static_cast<double>(ply) / kPlies, static_cast<double>(spent) / kInstructions));
  }
  return {};
}

Result<Counters> train_on(GameKind game, EngineProcess& process, const BuildOptions& options) {
  const auto fault = referee::shake_hands(game, process);
  const auto start_up = fault.and_then([&](const auto&) { return process.counters(); });
  if (!start_up) return start_up;
  const auto report = [&](double done) { options.progress("Training", std::min(done, 1.0)); };
  auto counters = (*fault ? Result<>() : play_itself(game, process, report)).and_then([&] {
    return process.counters();
  });
  if (counters)
    for (auto&& [count, early] : std::views::zip(*counters, *start_up))
      count -= early - (early + kStartUpDiscount - 1) / kStartUpDiscount;
  return counters;
}

}  // namespace

Result<Counters> train(std::string_view object, const Engine& engine, std::optional<GameKind> game,
                       const BuildOptions& options) {
  Counters total;
  for (const GameKind kind : referee::kGameKinds) {
    if (game.value_or(kind) != kind) continue;
    EngineProcess process(
        object, engine.files,
        {.cancellation = options.cancellation.until(Clock::now() + kTimeToGiveUp)});
    const auto counters = train_on(kind, process, options);
    if (!counters && counters.error().code == "too_slow") break;
    if (!counters) return counters;
    total.resize(counters->size());
    std::ranges::transform(total, *counters, total.begin(), std::plus());
  }
  return total;
}

}  // namespace drydock
