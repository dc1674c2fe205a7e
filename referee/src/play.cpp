#include "drydock/referee/play.h"

#include <format>
#include <utility>

#include "adjudication.h"
#include "drydock/referee/text.h"

namespace drydock::referee {
namespace {

constexpr std::size_t kMaxCauseCharacters = 160;

// What ended a turn that did not finish, to follow the player's name.
std::string fault_of(const Turn& turn, Milliseconds limit) {
  if (turn.end == TurnEnd::Timeout) return std::format("used more than its {} ms", limit.count());
  if (!turn.cause.empty()) return printable(turn.cause, kMaxCauseCharacters);
  return turn.end == TurnEnd::Exit ? "exited" : "crashed";
}

// An engine's author may believe that it answered, so say when a line was left unread.
std::string_view note_on(const Turn& turn) {
  const bool cut_short = !turn.output.empty() && !turn.output.ends_with('\n');
  return cut_short ? " (its last line had no line feed)" : "";
}

class Referee {
 public:
  Referee(const GameSettings& settings, BySide<Player*> players, const MoveObserver& observer)
      : game_(settings.game), players_(players), observer_(&observer) {
    record_.settings = settings;
    if (auto start = Game::from_position(settings.game, settings.start.value_or("startpos"))) {
      game_ = std::move(*start);
    } else {
      call_off(Side::First, start.error());
      return;
    }
    for (const std::string& move : settings.opening)
      if (!play_for_free(move)) return;
    if (game_.outcome().is_over()) finish(game_.outcome(), explain_rule(""));
  }

  Record run_one_move() && {
    if (!record_.outcome.is_over()) greet(game_.to_move());
    if (!record_.outcome.is_over()) ask_for_move(game_.to_move());
    return std::move(record_);
  }

  Record run() && {
    for (const Side side : kSides) {
      if (!record_.outcome.is_over()) greet(side);
    }
    while (!record_.outcome.is_over()) ask_for_move(game_.to_move());
    return std::move(record_);
  }

 private:
  bool play_for_free(std::string_view move) {
    const Side side = game_.to_move();
    if (!game_.play(move)) {
      call_off(side, {"bad_opening", std::format("The opening's {} cannot be played", quote(move)),
                      "Give legal moves."});
      return false;
    }
    record_.moves.push_back({side, game_.moves().back(), game_.last_notation(), {}, {}});
    return true;
  }

  void greet(Side side) {
    const auto fault = shake_hands(game_.kind(), *players_[side]);
    if (!fault) {
      call_off(side, fault.error());
    } else if (*fault) {
      forfeit(side, Reason::NoHandshake, **fault);
    }
  }

  void ask_for_move(Side side) {
    const Milliseconds limit = record_.settings.movetime_of(side);
    const auto turn = players_[side]->take_turn(
        move_request(game_.kind(), game_.moves(), limit, record_.settings.start), limit);
    if (!turn) {
      call_off(side, turn.error());
    } else if (turn->end != TurnEnd::Waiting) {
      const Reason reason = turn->end == TurnEnd::Timeout ? Reason::Timeout : Reason::Crash;
      forfeit(side, reason, fault_of(*turn, limit));
    } else if (const auto reply = read_move_reply(turn->output)) {
      accept(side, *reply, *turn);
    } else {
      forfeit(side, Reason::Timeout,
              std::format("waited for input without sending bestmove{}", note_on(*turn)));
    }
  }

  void accept(Side side, const MoveReply& reply, const Turn& turn) {
    if (game_.play(reply.answer)) {
      const Usage usage{turn.instructions, turn.charged, turn.memory_bytes};
      record_.moves.push_back({side, game_.moves().back(), game_.last_notation(), usage,
                               reply.search, turn.candidates});
      if (*observer_) (*observer_)(game_, record_.moves.back());
    }
    if (game_.outcome().is_over()) {
      finish(game_.outcome(), explain_rule(reply.answer));
    } else if (const Outcome agreed = adjudicate(record_); agreed.is_over()) {
      finish(agreed, agreed.winner ? std::format("Both sides agreed that {} was winning.",
                                                 who(*agreed.winner))
                                   : "Both sides agreed that the game was level.");
    }
  }

  // Why the rules ended the game. `answer` is the last thing that a player said.
  std::string explain_rule(std::string_view answer) const {
    const Outcome outcome = game_.outcome();
    const std::string mover = who(game_.to_move());
    switch (outcome.reason) {
      case Reason::Checkmate: return std::format("{} checkmated {}.", who(*outcome.winner), mover);
      case Reason::Stalemate: return mover + " has no legal move and is not in check.";
      case Reason::InsufficientMaterial: return "Neither side has the pieces to give mate.";
      case Reason::Repetition:
        return std::format("The same position occurred {} times.",
                           game_.kind() == GameKind::Chess ? "three" : "four");
      case Reason::FiftyMoves: return "Fifty moves passed without a capture or a pawn move.";
      case Reason::MaxMoves:
        return std::format("The game reached its limit of {} plies.", kMaxPlies);
      case Reason::PerpetualCheck:
        return who(opponent_of(*outcome.winner)) + " repeated the position by perpetual check.";
      case Reason::Declaration: return mover + " won by declaring an entering king.";
      case Reason::IllegalDeclaration:
        return mover + " declared an entering king without meeting the conditions.";
      case Reason::Resign: return mover + " resigned.";
      default:
        if (answer.empty()) return mover + " sent bestmove without a move.";
        return std::format("{} sent the illegal move {}.", mover, quote(answer));
    }
  }

  void forfeit(Side side, Reason reason, std::string_view fault) {
    finish(loss_for(side, reason), std::format("{} {}.", who(side), fault));
  }

  void call_off(Side side, const Error& error) {
    record_.failure = ArenaFailure{side, error};
    std::string cause = printable(error.message, kMaxCauseCharacters);
    if (!cause.ends_with('.')) cause += '.';
    const char* why =
        error.code == kModelFailed ? "no move came from" : "the arena failed while running";
    finish(no_winner(Reason::Void),
           std::format("The game is void, as {} {}: {}", why, who(side), cause));
  }

  void finish(Outcome outcome, std::string explanation) {
    record_.outcome = outcome;
    record_.explanation = std::move(explanation);
  }

  std::string who(Side side) const {
    const std::string_view title = title_of(side, game_.kind());
    const std::string name = printable(record_.settings.players[side].name);
    return name.empty() ? std::string(title) : std::format("{} ({})", title, name);
  }

  Game game_;
  BySide<Player*> players_;
  const MoveObserver* observer_;
  Record record_;
};

}  // namespace

Result<std::optional<std::string>> shake_hands(GameKind game, Player& player, Milliseconds limit) {
  for (const Exchange& exchange : handshake_of(game)) {
    const auto turn = player.take_turn(exchange.request, limit);
    if (!turn) return std::unexpected(turn.error());
    if (turn->end != TurnEnd::Waiting) {
      const std::string fault = fault_of(*turn, limit);
      if (exchange.request.empty()) return fault + " while starting";
      return std::format("{} while answering {}", fault, exchange.request);
    }
    if (!answers(exchange, turn->output)) {
      return std::format("did not answer {} with {}{}", exchange.request, exchange.reply,
                         note_on(*turn));
    }
  }
  return std::nullopt;
}

Result<std::optional<GameKind>> detect_game(const PlayerFactory& start_player,
                                            std::span<const GameKind> games) {
  for (const GameKind game : games) {
    const auto fault =
        start_player().and_then([&](const auto& player) { return shake_hands(game, *player); });
    if (!fault) return std::unexpected(fault.error());
    if (!*fault) return game;
  }
  return std::nullopt;
}

Record play_game(const GameSettings& settings, Player& first, Player& second,
                 const MoveObserver& observer) {
  return Referee(settings, {&first, &second}, observer).run();
}

Record play_move(const GameSettings& settings, Player& first, Player& second) {
  return Referee(settings, {&first, &second}, {}).run_one_move();
}

}  // namespace drydock::referee
