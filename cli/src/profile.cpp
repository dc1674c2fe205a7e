// drydock profile: where the instructions of a search go.

#include <format>

#include "drydock/referee/text.h"
#include "flame_graph.h"

namespace drydock::cli {
namespace {

using referee::Game;
using referee::GameKind;

// About a minute of real time.
constexpr Milliseconds kTimeForDepth{2000};

// Ordinary middlegames, just outside the opening books.
constexpr std::string_view kChessMiddlegame =
    "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8 h2h3 c6b8 "
    "d2d4 b8d7 a2a3 h7h6";
constexpr std::string_view kShogiMiddlegame =
    "7g7f 3c3d 2g2f 4c4d 3i4h 8b4b 5i6h 5a6b 6h7h 6b7b 5g5f 7b8b 4i5h 7a7b 9g9f 9c9d 2f2e 2b3c "
    "3g3f 3a3b 7i6h 4a5b 1g1f 6c6d";

Result<Game> position_of(const Arguments& arguments, GameKind kind) {
  const std::string_view middlegame = kind == GameKind::Chess ? kChessMiddlegame : kShogiMiddlegame;
  const std::string moves =
      arguments.profile.moves.value_or(std::string(arguments.start ? "" : middlegame));
  auto game = Game::from_position(kind, arguments.start.value_or("startpos"));
  if (!game) return game;
  for (const std::string_view move : referee::words_of(moves))
    if (!game->play(move))
      return failure("bad_position",
                     std::format("Move {} of --moves, {}, cannot be played",
                                 game->moves().size() + 1, in_quotes(move)),
                     "Give legal moves, as UCI or USI spells them.");
  if (game->outcome().is_over())
    return failure("bad_position", "The game is over in that position",
                   "Give one with a move to find.");
  return game;
}

std::unexpected<Error> engine_failure(const TracedEngine& traced, std::string_view fault,
                                      GameKind game) {
  return failure("engine_failed", std::format("{} {}", traced.engine.name, fault),
                 std::format("`drydock check --game {}` looks for the cause.", name_of(game)));
}

// The engine plays both sides. It has time to spare, so that one that is a little late has a
// profile.
Result<> search(const Arguments& arguments, const TracedEngine& traced, Game game, Player& player) {
  const std::optional<std::uint64_t> depth = arguments.profile.depth;
  const Milliseconds limit =
      depth && !arguments.has_movetime
          ? kTimeForDepth
          : std::min(kMaxMoveTime, 2 * arguments.movetime + kDefaultMoveTime);
  const auto start = arguments.start.transform([&](const std::string& text) {
    return Game::from_position(game.kind(), text).value().position();
  });
  for (std::uint64_t ply = 0; ply < arguments.profile.plies && !game.outcome().is_over(); ++ply) {
    const std::string request = referee::position_line(game.kind(), game.moves(), start) + '\n' +
                                (depth ? std::format("go depth {}", *depth)
                                       : referee::go_line(game.kind(), arguments.movetime));
    const auto turn = player.take_turn(request, limit);
    if (!turn) return std::unexpected(turn.error());
    if (turn->end == TurnEnd::Timeout && depth)
      return failure("engine_failed",
                     std::format("{} had not reached depth {} after {} ms", traced.engine.name,
                                 *depth, limit.count()),
                     "Give a smaller --depth or a longer --movetime, or no --depth if it does not "
                     "know `go depth`.");
    if (turn->end == TurnEnd::Timeout)
      return engine_failure(traced, std::format("was still searching after {} ms", limit.count()),
                            game.kind());
    if (turn->end != TurnEnd::Waiting) return engine_failure(traced, turn->cause, game.kind());
    const auto reply = referee::read_move_reply(turn->output);
    if (!reply)
      return engine_failure(traced, "waited for input without sending bestmove", game.kind());
    game.play(reply->answer);
    if (game.outcome().reason == referee::Reason::IllegalMove)
      return engine_failure(traced,
                            std::format("sent the illegal move {}{}", referee::quote(reply->answer),
                                        start ? ", so it may read only `position startpos`" : ""),
                            game.kind());
  }
  return {};
}

// Start-up is profiled because it is slow, so it too has time to spare.
Result<> greet(const TracedEngine& traced, GameKind game, Player& player) {
  constexpr int kPatience = 10;
  const auto fault = referee::shake_hands(game, player, kPatience * kSetupTime);
  if (!fault) return std::unexpected(fault.error());
  return *fault ? engine_failure(traced, **fault, game) : Result<>();
}

Result<ProfileReport> measure(const Arguments& arguments, const TracedEngine& traced,
                              GameKind kind) {
  const auto game = position_of(arguments, kind);
  if (!game) return std::unexpected(game.error());
  const auto process = traced.start(random_state(arguments.seed.value_or(0), true));
  diagnosis::Witness witness(*process);
  auto counts = greet(traced, kind, witness).and_then([&] { return process->take_profile(); });
  std::size_t earlier_turns = 0;
  if (counts && !arguments.profile.is_of_startup) {
    earlier_turns = witness.turns().size();
    counts =
        search(arguments, traced, *game, witness).and_then([&] { return process->take_profile(); });
  }
  return counts.transform([&](const CallProfile& profile) {
    ProfileReport report(traced, profile, std::span(witness.turns()).subspan(earlier_turns));
    const auto reply = referee::read_move_reply(report.turns.front().turn.output);
    const auto depth = arguments.profile.depth;
    if (depth && reply && reply->search.depth != static_cast<std::int32_t>(*depth))
      report.warnings.push_back(
          std::format("It did not report depth {} as its last. If it ignores `go depth`, this work "
                      "is not fixed.",
                      *depth));
    return report;
  });
}

}  // namespace

Result<> profile(const Arguments& arguments, const Console& console) {
  const auto engine = check_flame_files(arguments.profile.flames).and_then([&] {
    return read_engine(arguments.engine, arguments.game);
  });
  if (!engine) return std::unexpected(engine.error());
  const auto traced = open_compiler().and_then(
      [&](const Compiler& compiler) { return TracedEngine::build(compiler, *engine); });
  if (!traced) return std::unexpected(traced.error());

  return game_of(arguments.game, [&] { return traced->start(0); })
      .and_then([&](GameKind game) { return measure(arguments, *traced, game); })
      .and_then([&](const ProfileReport& report) {
        show_profile(console, report, arguments.profile.top);
        return write_flame_files(arguments.profile.flames, report).transform([&] {
          console.json(to_json(report));
        });
      });
}

}  // namespace drydock::cli
