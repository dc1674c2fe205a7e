// A shogi record in KIF and in CSA.
#include <algorithm>
#include <format>

#include "drydock/referee/game.h"
#include "drydock/referee/record.h"
#include "drydock/referee/text.h"

namespace drydock::referee {
namespace {

struct Closing {
  std::string_view kif;
  std::string_view csa;
};

shogi::Position start_of(const Record& record) {
  return shogi::parse_sfen(record.settings.start.value_or("startpos")).value_or(shogi::Position());
}

// Both formats end with a word in the place of the next move, spoken for the side to move.
Closing closing_of(const Record& record) {
  const auto [winner, reason] = record.outcome;
  const bool mover_won =
      winner == (record.moves.size() % 2 == 0 ? start_of(record).to_move
                                              : opponent_of(start_of(record).to_move));
  const std::string_view foul = winner == Side::First ? "%-ILLEGAL_ACTION" : "%+ILLEGAL_ACTION";
  switch (reason) {
    case Reason::Checkmate: return {"詰み", "%TSUMI"};
    case Reason::Resign: return {"投了", "%TORYO"};
    case Reason::Repetition: return {"千日手", "%SENNICHITE"};
    case Reason::MaxMoves: return {"持将棋", "%JISHOGI"};
    case Reason::Declaration: return {"入玉勝ち", "%KACHI"};
    case Reason::Timeout: return {"切れ負け", "%TIME_UP"};
    case Reason::IllegalMove:
    case Reason::IllegalDeclaration: return {"反則負け", "%ILLEGAL_MOVE"};
    case Reason::PerpetualCheck:
    case Reason::Crash: return {mover_won ? "反則勝ち" : "反則負け", foul};
    case Reason::NoHandshake: return {mover_won ? "不戦勝" : "不戦敗", foul};
    case Reason::Adjudication:
      if (!winner) return {"持将棋", "%JISHOGI"};
      return mover_won ? Closing{"中断", "%CHUDAN"} : Closing{"投了", "%TORYO"};
    default: return {"中断", "%CHUDAN"};
  }
}

std::string settings_of(const Record& record) {
  return std::format("Seed {}; {} ms a move", record.settings.seed,
                     record.settings.movetime.count());
}

std::string kif_clock(std::uint64_t move_ms, std::uint64_t total_ms) {
  const std::uint64_t move = move_ms / 1000;
  const std::uint64_t total = total_ms / 1000;
  return std::format("({:2}:{:02}/{:02}:{:02}:{:02})", move / 60, move % 60, total / 3600,
                     total / 60 % 60, total % 60);
}

// In CSA a comma starts a new statement, and there is no way to escape one.
std::string csa_text(std::string_view text, std::size_t limit = kMaxNameCharacters) {
  std::string safe = printable(text, limit);
  std::ranges::replace(safe, ',', ';');
  return safe;
}

}  // namespace

std::string to_kif(const Record& record) {
  const auto& players = record.settings.players;
  std::string kif = std::format(
      "#KIF version=2.0 encoding=UTF-8\n{}先手：{}\n後手：{}\n備考：{}\n"
      "手数----指手---------消費時間--\n",
      record.settings.start ? to_kif(start_of(record)) : "手合割：平手\n",
      printable(players.first.name), printable(players.second.name), settings_of(record));

  std::size_t plies = 0;
  BySide<std::uint64_t> total_ms;
  for (const MoveRecord& move : record.moves) {
    total_ms[move.side] += move.usage.time_ms();
    kif += std::format("{:4} {}   {}\n*{}\n", ++plies, move.notation,
                       kif_clock(move.usage.time_ms(), total_ms[move.side]), summary_of(move));
  }

  const std::string_view closing = closing_of(record).kif;
  std::string_view result = closing;
  if (record.outcome.winner) {
    result = record.outcome.winner == Side::First ? "先手の勝ち" : "後手の勝ち";
  }
  return kif + std::format("{:4} {}\n*{}\nまで{}手で{}\n", plies + 1, closing,
                           printable(record.explanation, kMaxMessageCharacters), plies, result);
}

std::string to_csa(const Record& record) {
  const auto& players = record.settings.players;
  std::string csa =
      std::format("'CSA encoding=UTF-8\nV2.2\nN+{}\nN-{}\n'{}\n{}", csa_text(players.first.name),
                  csa_text(players.second.name), settings_of(record),
                  record.settings.start ? to_csa(start_of(record)) : "PI\n+\n");

  // CSA names the piece that moved, which USI's text does not, so the game is played again.
  Game game = Game::from_position(GameKind::Shogi, record.settings.start.value_or("startpos"))
                  .value_or(Game(GameKind::Shogi));
  for (const MoveRecord& move : record.moves) {
    if (!game.play(move.move)) break;
    const shogi::Move played = std::get<ShogiHistory>(game.history()).moves.back();
    csa += std::format("{}\nT{}\n'{}\n", shogi::to_csa(played, move.side),
                       move.usage.time_ms() / 1000, summary_of(move));
  }
  return csa + std::format("{}\n'{}\n", closing_of(record).csa,
                           csa_text(record.explanation, kMaxMessageCharacters));
}

}  // namespace drydock::referee
