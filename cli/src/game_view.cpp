#include "game_view.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <format>

#include "drydock/contract/text.h"
#include "drydock/referee/diagram.h"

namespace drydock::cli {
namespace {

using referee::DiagramStyle;
using referee::Side;

constexpr std::size_t kRecentMoves = 4;

// Drawing over the last board works only while all of it is on the screen.
bool has_room_for(const referee::Game& game) {
  winsize window{};
  const auto lines = std::ranges::count(draw_position(game, DiagramStyle::Colour), '\n');
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_row == 0 ||
         std::cmp_greater(window.ws_row, lines + kRecentMoves + 1);
}

std::string line_for(const referee::Game& game, const referee::MoveRecord& move) {
  const std::size_t ply = game.moves().size();
  if (game.kind() == referee::GameKind::Shogi)
    return std::format("{:>4} {}{:<14}{}", ply, move.side == Side::First ? "▲" : "△", move.notation,
                       summary_of(move));
  return std::format("{:>4}{:<4}{:<9}{}", (ply + 1) / 2, move.side == Side::First ? "." : "...",
                     move.notation, summary_of(move));
}

std::string usage_line(const referee::Record& record, Side side) {
  const auto moves = std::ranges::count(record.moves, side, &referee::MoveRecord::side);
  if (moves == 0) return "";
  const referee::Usage total = total_usage(record, side);
  return std::format(
      "  {}: {:.1f} ms a move, with a docking fee of {} CYC for {}\n",
      record.settings.players[side].name,
      static_cast<double>(total.charged) / kInstructionsPerMillisecond / static_cast<double>(moves),
      with_commas(total.docking_fee() / moves / kInstructionsPerCyc),
      size_text(total.memory_bytes));
}

}  // namespace

GameView::GameView(const Console& console, const referee::GameSettings& settings)
    : console_(console), is_live_(console.is_live() && has_room_for(referee::Game(settings.game))) {
  const auto player = [&](Side side) {
    return std::format("{} ({})", console.styled(Style::Bold, settings.players[side].name),
                       title_of(side, settings.game));
  };
  console.line(std::format("{} v {}", player(Side::First), player(Side::Second)));
  console.line(console.styled(Style::Faint,
                              std::format("{}, {} ms a move, --seed {}\n", name_of(settings.game),
                                          settings.movetime.count(), settings.seed)));
  draw(referee::Game(settings.game));
}

void GameView::show_move(const referee::Game& game, const referee::MoveRecord& move) {
  recent_moves_.push_back(line_for(game, move));
  if (recent_moves_.size() > kRecentMoves) recent_moves_.pop_front();
  if (!is_live_) console_.line(recent_moves_.back());
  draw(game);
}

void GameView::draw(const referee::Game& game) {
  last_board_ =
      draw_position(game, console_.has_colour() ? DiagramStyle::Colour : DiagramStyle::Plain);
  if (!is_live_) return;
  std::string picture = last_board_ + '\n';
  for (const std::string& line : recent_moves_) picture += line + '\n';

  // Each line is written over in place, with wrapping off, so nothing flickers or scrolls.
  std::string frame = drawn_lines_ == 0 ? "" : std::format("\033[{}F", drawn_lines_);
  for (const char c : picture) frame += c == '\n' ? "\033[K\n" : std::string(1, c);
  console_.text("\033[?7l" + frame + "\033[?7h");
  drawn_lines_ = std::ranges::count(picture, '\n');
}

void GameView::show_end(const referee::Record& record) const {
  if (!is_live_ && !record.moves.empty()) console_.text('\n' + last_board_);
  console_.line(std::format("\n{}  {}", console_.styled(Style::Bold, score_of(record.outcome)),
                            record.explanation));
  for (const Side side : referee::kSides)
    console_.text(console_.styled(Style::Faint, usage_line(record, side)));
}

}  // namespace drydock::cli
