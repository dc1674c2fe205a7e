#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "drydock/referee/record.h"

namespace drydock::referee {

// For the first side. A mate outweighs any number.
inline std::optional<std::int64_t> lead_after(const MoveRecord& move) {
  constexpr std::int64_t kMate = std::numeric_limits<std::int32_t>::max();
  if (!move.search.evaluation) return std::nullopt;
  const auto [type, value] = *move.search.evaluation;
  std::int64_t lead = type == Evaluation::Type::Mate ? kMate : -kMate;
  if (type == Evaluation::Type::Centipawns) lead = value.value_or(0);
  return move.side == Side::First ? lead : -lead;
}

// Unfinished, unless a rule of the record's settings ends the game after its last move.
inline Outcome adjudicate(const Record& record) {
  const auto holds = [&](const std::optional<Adjudication::Rule>& rule, const auto& agrees) {
    return rule && std::ssize(record.moves) >= 2L * std::max(rule->moves, rule->after_move) &&
           std::ranges::all_of(std::span(record.moves).last(2UZ * rule->moves),
                               [&](const MoveRecord& move) {
                                 const auto lead = lead_after(move);
                                 return lead && agrees(*lead, rule->centipawns);
                               });
  };
  const auto& [win, draw] = record.settings.adjudication;
  if (holds(win, [](auto lead, int least) { return lead >= least; }))
    return win_for(Side::First, Reason::Adjudication);
  if (holds(win, [](auto lead, int least) { return -lead >= least; }))
    return win_for(Side::Second, Reason::Adjudication);
  if (holds(draw, [](auto lead, int most) { return std::abs(lead) <= most; }))
    return no_winner(Reason::Adjudication);
  return {};
}

}  // namespace drydock::referee
