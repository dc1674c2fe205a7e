#include "drydock/diagnosis/diagnosis.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "drydock/contract/preview1.h"
#include "drydock/referee/text.h"
#include "findings.h"

namespace drydock::diagnosis {
namespace {

using referee::Reason;
using referee::Record;

std::optional<Finding> notice_unsupported(std::span<const SeenTurn> turns) {
  std::uint64_t called = 0;
  for (const SeenTurn& seen : turns) called |= seen.turn.notes.unsupported;
  std::string names;
  for (std::size_t i = 0; i < kPreview1.size(); ++i)
    if ((called >> i & 1) != 0) names.append(names.empty() ? "" : ", ").append(kPreview1[i].name);
  if (names.empty()) return {};
  return Finding{"unsupported_call", std::format("It called {}, and got ENOSYS.", names),
                 names.contains("fd_pwrite")
                     ? "Write to standard output as a stream (Zig: writerStreaming)."
                     : "That is harmless only if it can do without. docs/contract.md lists the "
                       "calls that work."};
}

std::optional<Finding> notice_missing_file(std::span<const SeenTurn> turns) {
  for (const SeenTurn& seen : turns)
    if (const std::string_view path = seen.turn.notes.missing_file.text(); !path.empty())
      return Finding{"missing_file",
                     std::format("It looked for {}, which is not there.", in_quotes(path)),
                     "If it needs that file, hand it over as a data file with that path."};
  return {};
}

Finding explain_silence(const SeenTurn& seen) {
  const Turn& turn = seen.turn;
  if (!turn.output.empty() && !turn.output.ends_with('\n'))
    return {"no_reply", "Its last line had no line feed, so it was not read.",
            "End each line, and flush standard output."};
  const bool has_searched = turn.notes.first_clock != 0 || turn.output.contains("info");
  if (asks_for_move(seen) && has_searched)
    return {"no_reply", "It began to search, and then read its input again, which ends the turn.",
            "Do not look for `stop` while searching: it is never sent. Flush after bestmove. "
            "Drydock's docs/porting.md has stand-ins."};
  if (asks_for_move(seen))
    return {"no_reply", "It read `go`, and waited for more.",
            "Search in the thread that reads, without waiting for ucinewgame or usinewgame, and "
            "flush after bestmove."};
  return {"no_reply",
          std::format("It printed {} in answer to `{}`.",
                      turn.output.empty() ? "nothing" : in_quotes(turn.output), seen.input),
          "Flush standard output after each reply, and check the game: chess is UCI, shogi USI."};
}

Finding explain_illegal_move(const Record& record, const SeenTurn& seen) {
  const referee::GameSettings& settings = record.settings;
  auto game =
      referee::Game::from_position(settings.game, settings.start.value_or("startpos")).value();
  for (const referee::MoveRecord& move : record.moves) game.play(move.move);
  std::string legal = "Legal:";
  for (const std::string& move : game.legal_moves()) legal += ' ' + move;
  const auto reply = referee::read_move_reply(seen.turn.output);
  return {
      "illegal_move",
      std::format("It answered {}.", referee::quote(reply ? reply->answer : "")),
      settings.game == referee::GameKind::Chess
          ? "Spell moves as e2e4, e7e8q and e1g1, and keep a move from the last finished depth."
          : "Spell moves as 7g7f, 8h2b+ and P*5e, and keep a move from the last finished depth.",
      {"Position: " + game.position(), legal}};
}

Result<std::vector<Finding>> explain_loss(const Record& record, const Subject& subject,
                                          std::span<const SeenTurn> turns) {
  const SeenTurn& last = turns.back();
  if (last.turn.end == TurnEnd::Timeout)
    return explain_lateness(subject, turns).transform([](const Finding& late) {
      return std::vector{late};
    });
  const bool is_gone = last.turn.end != TurnEnd::Waiting;
  const Footprint& footprint = subject.footprint;
  const auto scene = is_gone || footprint.overflows_silently() ? scene_of(subject, turns) : Scene();
  if (!scene) return std::unexpected(scene.error());

  std::vector<Finding> findings;
  if (is_gone)
    findings = {explain_crash(turns, *scene)};
  else if (record.outcome.reason == Reason::IllegalMove)
    findings = {explain_illegal_move(record, last)};
  else
    findings = {explain_silence(last)};
  auto overflow = notice_stack_overflow(footprint, *scene);
  if (!overflow) return findings;
  const bool is_cause = overflow->code == kStackOverflow;
  if (is_cause && is_gone) {
    overflow->details = lines_of(*scene);
    findings.clear();
  }
  findings.insert(is_cause ? findings.begin() : findings.end(), std::move(*overflow));
  return findings;
}

}  // namespace

bool is_at_fault(const Record& record, referee::Side side) {
  constexpr std::array kFaults{Reason::IllegalMove, Reason::Timeout, Reason::Crash,
                               Reason::NoHandshake};
  return record.outcome.winner == opponent_of(side) &&
         std::ranges::contains(kFaults, record.outcome.reason);
}

Result<Diagnosis> diagnose(const Record& record, referee::Side side, const Subject& subject,
                           std::span<const SeenTurn> turns) {
  Diagnosis diagnosis{side, {}, memory_use(subject.footprint, turns), last_errors(turns)};
  const bool has_lost = is_at_fault(record, side);
  if (has_lost) {
    auto cause = explain_loss(record, subject, turns);
    if (!cause) return std::unexpected(cause.error());
    diagnosis.findings = std::move(*cause);
  }
  for (const auto& finding : {notice_unsupported(turns), notice_refused_memory(turns),
                              notice_missing_file(turns), notice_fee(diagnosis.memory)})
    if (finding) diagnosis.findings.push_back(*finding);
  return diagnosis;
}

Result<std::vector<Diagnosis>> diagnose_game(
    const Record& record, std::optional<referee::Side> own,
    const std::function<Result<Subject>(referee::Side)>& subject_of,
    const referee::BySide<std::span<const SeenTurn>>& turns) {
  std::vector<Diagnosis> diagnoses;
  const referee::Side leader = own.value_or(referee::Side::First);
  for (const referee::Side side : {leader, opponent_of(leader)}) {
    if (side != own && !is_at_fault(record, side)) continue;
    auto found = subject_of(side).and_then(
        [&](const Subject& subject) { return diagnose(record, side, subject, turns[side]); });
    if (!found) return std::unexpected(found.error());
    diagnoses.push_back(std::move(*found));
  }
  return diagnoses;
}

nlohmann::ordered_json to_json(const Diagnosis& diagnosis) {
  using Json = nlohmann::ordered_json;
  Json findings = Json::array();
  for (const auto& [code, message, hint, details] : diagnosis.findings)
    findings.push_back(
        {{"code", code}, {"message", message}, {"hint", hint}, {"details", details}});
  const MemoryUse& memory = diagnosis.memory;
  Json growth = Json::array();
  for (const auto& [phase, bytes] : memory.growth)
    growth.push_back({{"phase", phase}, {"bytes", bytes}});
  return {{"side", name_of(diagnosis.side)},
          {"findings", findings},
          {"memory",
           {{"stack", memory.stack ? Json(*memory.stack) : Json()},
            {"data", memory.data},
            {"heap", memory.heap},
            {"files", memory.files},
            {"code", memory.code},
            {"growth", growth},
            {"share", memory.weight().fee_share()}}},
          {"stderr", referee::latin1_to_utf8(diagnosis.errors)}};
}

}  // namespace drydock::diagnosis
