#include "training.h"

#include <algorithm>
#include <functional>

#include "drydock/referee/play.h"
#include "drydock/runtime/engine_process.h"

namespace drydock {
namespace {

using referee::GameKind;

// Quick moves carry the game toward its ending, and longer ones reach the deep parts of a search.
constexpr Milliseconds kShortThought{2};
constexpr Milliseconds kLongThought{10};
constexpr std::size_t kPliesPerLongThought = 8;
constexpr std::size_t kPlies = 112;
constexpr std::uint64_t kInstructions = 150 * kInstructionsPerMillisecond;

// Real engines take a few seconds in all.
constexpr CpuGuard kGuard{.per_limit = 0, .least = std::chrono::seconds(20)};

// The engine plays both sides. It has a real game's time, so going over what it is told is no loss.
Result<> play_itself(GameKind kind, Player& engine, const std::function<void(double)>& progress) {
  referee::Game game(kind);
  std::uint64_t spent = 0;
  for (std::size_t ply = 0; ply < kPlies && spent < kInstructions; ++ply) {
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
    progress(std::max(static_cast<double>(ply) / kPlies, static_cast<double>(spent) / kInstructions));
  }
  return {};
}

}  // namespace

Result<std::vector<std::uint64_t>> train(std::string_view object, const Engine& engine,
                                         std::optional<GameKind> game, const BuildOptions& options) {
  std::vector<std::uint64_t> total;
  for (const GameKind kind : referee::kGameKinds) {
    if (game.value_or(kind) != kind) continue;
    EngineProcess process(object, engine.files, {.guard = kGuard, .cancellation = options.cancellation});
    auto counters = referee::shake_hands(kind, process)
                        .and_then([&](const std::optional<std::string>& fault) -> Result<> {
                          if (fault) return {};
                          return play_itself(kind, process, [&](double done) {
                            options.progress("Training", std::min(done, 1.0));
                          });
                        })
                        .and_then([&] { return process.counters(); });
    if (!counters && counters.error().code == "cpu_guard") break;
    if (!counters) return counters;
    total.resize(counters->size());
    std::ranges::transform(total, *counters, total.begin(), std::plus());
  }
  return total;
}

}  // namespace drydock
