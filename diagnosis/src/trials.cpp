#include "drydock/diagnosis/trials.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "findings.h"

namespace drydock::diagnosis {
namespace {

using referee::Game;
using referee::GameKind;
using Moves = std::vector<std::string>;

constexpr std::size_t kLongGamePlies = 200;

// Random moves that leave the game going, until `is_enough`. The first side is then to move.
Moves wander(GameKind kind, const auto& is_enough) {
  // The standard fixes this generator's numbers.
  std::mt19937 random(1);  // NOLINT(*-random-generator-seed)
  for (Game game(kind);;) {
    if (game.outcome().is_over()) game = Game(kind);
    const Moves legal = game.legal_moves();
    if (game.to_move() == referee::Side::First && is_enough(game, legal)) return game.moves();
    game.play(legal[random() % legal.size()]);
  }
}

struct Case {
  std::string_view name;
  std::string_view title;
  Moves opening;
};

std::vector<Case> cases_for(GameKind kind) {
  return {
      {"first_move", "First move", {}},
      {"long_game", "After 200 plies",
       wander(kind,
              [](const Game& game, const Moves& legal) {
                return game.moves().size() == kLongGamePlies && legal.size() >= 15;
              })},
      {"forced_move", "Forced move",
       wander(kind,
              [](const Game& game, const Moves& legal) {
                return game.moves().size() <= 40 && legal.size() == 1;
              })},
  };
}

Trial timed(Trial trial, std::span<const SeenTurn> turns) {
  const SeenTurn& costliest =
      *std::ranges::max_element(turns, {}, [](const SeenTurn& seen) { return seen.turn.charged; });
  trial.charged = costliest.turn.charged;
  trial.first_clock = costliest.turn.notes.first_clock;
  trial.limit = costliest.limit;
  return trial;
}

// An engine may resign a position that it sees is lost, but not the start.
bool has_failed_trial(const referee::Record& record) {
  return is_at_fault(record, referee::Side::First) ||
         (record.outcome.reason == referee::Reason::Resign && record.settings.opening.empty());
}

// What did no harm this time.
Result<> warn_of_luck(const Subject& subject, std::span<const SeenTurn> turns,
                      std::vector<Finding>& findings) {
  const auto scene = subject.footprint.overflows_silently() ? scene_of(subject, turns) : Scene();
  return scene.transform([&](const Scene& seen) {
    for (const auto& warning :
         {notice_stack_overflow(subject.footprint, seen), notice_thin_margin(turns.back())})
      if (warning) findings.push_back(*warning);
  });
}

void merge(Diagnosis& all, Diagnosis one, bool is_first_fault) {
  // The cause of the first failure leads.
  auto place = is_first_fault ? all.findings.begin() : all.findings.end();
  for (Finding& finding : one.findings)
    if (!std::ranges::contains(all.findings, finding.code, &Finding::code))
      place = all.findings.insert(place, std::move(finding)) + 1;
  if (one.memory.heap >= all.memory.heap) all.memory = std::move(one.memory);
  std::erase_if(all.findings, [](const Finding& finding) { return finding.code == kDockingFee; });
  if (const auto fee = notice_fee(all.memory)) all.findings.push_back(*fee);
  if (is_first_fault || all.errors.empty()) all.errors = std::move(one.errors);
}

}  // namespace

Result<Trials> try_engine(const referee::GameSettings& settings, const Subject& subject) {
  Trials result;
  bool has_failed = false;
  for (Case& one : cases_for(settings.game)) {
    const auto player = subject.start();
    if (!player) return std::unexpected(player.error());
    Witness witness(**player);
    referee::GameSettings position = settings;
    position.opening = std::move(one.opening);
    const referee::Record record = play_move(position, witness, witness);
    if (record.failure) return std::unexpected(record.failure->error);
    const std::span<const SeenTurn> turns = witness.turns();
    auto diagnosis = diagnose(record, referee::Side::First, subject, turns);
    if (!diagnosis) return std::unexpected(diagnosis.error());

    std::optional<std::string> fault;
    if (has_failed_trial(record)) fault = record.explanation;
    if (record.outcome.reason == referee::Reason::Resign && fault)
      diagnosis->findings.insert(diagnosis->findings.begin(),
                                 {"resigned", "It had no move in the starting position.",
                                  "Finish a search of depth 1, however short the time."});
    const auto warned = fault ? Result<>() : warn_of_luck(subject, turns, diagnosis->findings);
    if (!warned) return std::unexpected(warned.error());
    merge(result.diagnosis, std::move(*diagnosis), fault && !std::exchange(has_failed, true));

    if (!asks_for_move(turns.back())) {
      result.trials = {timed({"handshake", "Handshake", fault}, turns)};
      break;
    }
    if (result.trials.empty())
      result.trials.push_back(timed({"handshake", "Handshake"}, turns.first(turns.size() - 1)));
    const auto reply = referee::read_move_reply(turns.back().turn.output);
    result.trials.push_back(
        timed({one.name, one.title, fault, fault ? "" : reply.value().answer}, turns.last(1)));
  }
  return result;
}

nlohmann::ordered_json to_json(const Trial& trial) {
  nlohmann::ordered_json json{{"name", trial.name}, {"ok", !trial.fault}};
  if (trial.fault) {
    json["fault"] = *trial.fault;
    return json;
  }
  if (!trial.move.empty()) json["move"] = trial.move;
  json["charged"] = trial.charged;
  json["beforeClock"] =
      trial.first_clock == 0 ? nlohmann::ordered_json() : nlohmann::ordered_json(trial.first_clock);
  return json;
}

}  // namespace drydock::diagnosis
