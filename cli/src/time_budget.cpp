#include "time_budget.h"

#include <algorithm>

#include "drydock/referee/text.h"

namespace drydock::cli {
namespace {

constexpr std::int64_t kUsualMovesToGo = 30;
// The pace differs from one position to the next.
constexpr double kShareToPlanFor = 0.7;
// A shorter search is mostly overhead.
constexpr std::chrono::milliseconds kShortestToMeasure{5};

// A clock that has run out may be negative.
std::optional<std::int64_t> number_after(const Words& words, std::string_view name) {
  const auto word = std::ranges::find(words, name);
  if (words.end() - word < 2) return {};
  return parse_count(word[1], kMaxMoveTime.count())
      .value_or(word[1].starts_with('-') ? 0 : kMaxMoveTime.count());
}

// As the protocols spell it, where the first mover is w in chess and b in shogi.
char side_to_move(referee::GameKind game, const Words& position) {
  bool is_w = game == referee::GameKind::Chess;
  if (position.size() > 3 && position[1] != "startpos") is_w = position[3] == "w";
  const auto moves = std::ranges::find(position, "moves");
  if (moves != position.end() && (position.end() - moves) % 2 == 0) is_w = !is_w;
  return is_w ? 'w' : 'b';
}

}  // namespace

std::optional<Milliseconds> real_time_for(const Words& go, referee::GameKind game,
                                          std::string_view position) {
  if (const auto time = number_after(go, "movetime")) return Milliseconds(*time);
  const std::string side{side_to_move(game, referee::words_of(position))};
  const auto left = number_after(go, side + "time");
  const auto byoyomi = number_after(go, "byoyomi");
  if (!left && !byoyomi) return {};
  const std::int64_t moves =
      std::max<std::int64_t>(1, number_after(go, "movestogo").value_or(kUsualMovesToGo));
  const std::int64_t share = left.value_or(0) / moves + number_after(go, side + "inc").value_or(0);
  return Milliseconds(std::min(share, left.value_or(0) / 2) + byoyomi.value_or(0));
}

std::string limits_besides_time(const Words& go) {
  const Words kept{"depth", "nodes", "mate", "searchmoves"};
  const Words times{"movetime", "wtime",     "btime",    "winc",  "binc",
                    "byoyomi",  "movestogo", "infinite", "ponder"};
  std::string limits;
  bool is_kept = false;
  for (const std::string_view word : go) {
    is_kept = std::ranges::contains(kept, word) || (is_kept && !std::ranges::contains(times, word));
    if (is_kept) limits.append(" ").append(word);
  }
  return limits;
}

void Pace::note(VirtualTime used, std::chrono::duration<double, std::milli> real) {
  if (real >= kShortestToMeasure && used.count() > 0)
    virtual_per_real_ = std::min(used / real, (virtual_per_real_ + used / real) / 2);
}

Milliseconds Pace::virtual_time_in(Milliseconds real) const {
  return std::clamp(std::chrono::floor<Milliseconds>(real * virtual_per_real_ * kShareToPlanFor),
                    Milliseconds(1), kMaxMoveTime / 4);
}

}  // namespace drydock::cli
