// A late engine is stopped at its limit. To learn how late it would have been, it plays the same
// turns again with more time: it cannot tell, since all it knows of its limit is the `go` line.

#include <algorithm>

#include "findings.h"

namespace drydock::diagnosis {
namespace {

std::uint64_t in_instructions(Milliseconds time) {
  return static_cast<std::uint64_t>(time.count()) * kInstructionsPerMillisecond;
}

std::vector<std::string> clock_facts(const Turn& turn) {
  const TurnNotes& notes = turn.notes;
  if (notes.first_clock == 0) return {"It never read a clock in that turn."};
  if (turn.end != TurnEnd::Waiting)
    return {std::format("It first read a clock after {}, and last after {}.",
                        time_text(notes.first_clock), time_text(notes.last_clock))};
  return {std::format("It first read a clock after {}, so by its own reckoning it had used {}.",
                      time_text(notes.first_clock), time_text(turn.charged - notes.first_clock)),
          std::format("After its last reading it ran for {}.",
                      time_text(turn.charged - notes.last_clock))};
}

// Twice what was needed this time, since other positions need more.
std::string margin_hint(const SeenTurn& seen, const Turn& turn) {
  constexpr std::uint64_t kTenth = kInstructionsPerMillisecond / 10;
  const std::uint64_t limit = in_instructions(seen.limit);
  const std::uint64_t over = turn.charged - limit;
  const std::uint64_t margin = (std::max(2 * over, limit / 50) + kTenth - 1) / kTenth;
  if (turn.notes.first_clock == 0 || 2 * margin * kTenth > limit)
    return "Take the time from `go`, read the clock every few hundred nodes, and stop a little "
           "before that time is up.";
  return std::format("Stop searching {:g} ms earlier{}.", static_cast<double>(margin) / 10,
                     2 * turn.notes.first_clock > over
                         ? ", and start your clock before reading `position`, which is part of "
                           "the turn"
                         : "");
}

}  // namespace

Result<Finding> explain_lateness(const Subject& subject, std::span<const SeenTurn> turns) {
  std::vector<SeenTurn> longer(turns.begin(), turns.end());
  const SeenTurn& seen = turns.back();
  const Milliseconds patience =
      std::min(kMaxMoveTime, seen.limit + std::max(seen.limit, kDefaultMoveTime));
  longer.back().limit = patience;
  const auto turn =
      subject.start().and_then([&](const auto& player) { return repeat(longer, *player); });
  if (!turn) return std::unexpected(turn.error());

  Finding finding{"late", "", ""};
  if (turn->end == TurnEnd::Waiting)
    finding.message =
        std::format("It needed {} of its {} ms, and so was late by {}.", time_text(turn->charged),
                    seen.limit.count(), time_text(turn->charged - in_instructions(seen.limit)));
  else if (turn->end == TurnEnd::Timeout)
    finding.message = std::format("It had {} ms, and was still running after {} ms.",
                                  seen.limit.count(), patience.count());
  else
    finding.message =
        std::format("It had {} ms, and given more it {}.", seen.limit.count(), turn->cause);

  if (!asks_for_move(seen)) {
    finding.hint =
        "Start-up, the protocol's greeting and `isready` each have this long: spread the work over "
        "them, or compute tables beforehand. `drydock profile --startup` shows where it goes.";
    return finding;
  }
  finding.details = clock_facts(*turn);
  if (referee::read_move_reply(seen.turn.output))
    finding.details.emplace_back("It had sent bestmove, but a turn lasts until the next read.");
  finding.hint = turn->end == TurnEnd::Waiting
                     ? margin_hint(seen, *turn)
                     : "Take the time from `go`, and stop by the clock: `stop` is never sent.";
  return finding;
}

std::optional<Finding> notice_thin_margin(const SeenTurn& seen) {
  const std::uint64_t limit = in_instructions(seen.limit);
  if (seen.turn.end != TurnEnd::Waiting || limit - seen.turn.charged >= limit / 200) return {};
  return Finding{
      "thin_margin",
      std::format("It used {} of its {} ms.", time_text(seen.turn.charged), seen.limit.count()),
      "Leave 2% of the time, or some other position will make it late.", clock_facts(seen.turn)};
}

}  // namespace drydock::diagnosis
