// What the referee's worker does with its core. Each export takes an Order, and gives
// JSON, which is `{error}` when the device has failed.

#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "bridge.h"
#include "drydock/diagnosis/trials.h"
#include "drydock/referee/diagram.h"
#include "drydock/referee/frames.h"
#include "drydock/referee/play.h"
#include "drydock/referee/text.h"
#include "subject.h"
#include "worker_player.h"

// Hands on what was given, while the game goes on.
DRYDOCK_IMPORT(announce) void host_announce();

namespace drydock::browser {
namespace {

using diagnosis::Witness;
using referee::BySide;
using referee::Game;
using referee::GameKind;
using referee::GameSettings;
using referee::Record;
using referee::Side;

std::vector<Submission> take_engines() {
  std::vector<Submission> engines(std::stoul(take()));
  for (Submission& engine : engines) engine = Submission::take();
  return engines;
}

// What the author asked for, and the engines, of which its own is the first.
struct Order {
  Json json = Json::parse(take());
  std::vector<Submission> engines = take_engines();
  Side own = json.value("side", "") == name_of(Side::Second) ? Side::Second : Side::First;
  Tracing tracing = json.value("trace", false) ? Tracing::Wasi : Tracing::None;

  int engine_of(Side side) const { return side == own ? 0 : 1; }

  std::uint64_t random_state_of(Side side) const {
    return random_state(json["seed"].get<std::uint64_t>(), side == Side::First);
  }

  Result<diagnosis::Subject> subject(Side side) const {
    return subject_of(engine_of(side), engines[engine_of(side)], random_state_of(side));
  }

  GameSettings settings() const {
    GameSettings settings{referee::parse_game_kind(json["game"].get<std::string>()).value(),
                          json["seed"].get<std::uint64_t>(),
                          Milliseconds(json["movetime"].get<std::int64_t>()),
                          {}};
    for (Side side = own; const Json& player : json["players"])
      settings.players[std::exchange(side, opponent_of(side))] = {
          referee::printable(player["name"].get<std::string>()),
          player["sha256"].get<std::string>()};
    return settings;
  }
};

void answer(const Result<Json>& result) {
  give_json(result ? *result : Json{{"error", json_of(result.error())}});
}

Record play_aloud(const GameSettings& settings, BySide<Witness>& players) {
  const auto announce = [](const Json& progress) {
    give_json(progress);
    host_announce();
  };
  Record so_far;
  so_far.settings = settings;
  const auto show = [&](const Game& game, std::string_view summary) {
    announce({{"record", to_json(so_far)},
              {"frame", to_json(frame_of(game))},
              {"summary", summary},
              {"diagram", draw_position(game, referee::DiagramStyle::Plain)}});
  };
  show(Game(settings.game), "");
  Record record = referee::play_game(settings, players.first, players.second,
                                     [&](const Game& game, const referee::MoveRecord& move) {
                                       so_far.moves.push_back(move);
                                       show(game, summary_of(move));
                                     });
  // A diagnosis may take as long again.
  announce({{"record", to_json(record)}});
  return record;
}

// By extension. JSON crosses as text too, since JavaScript would round a large count of nodes.
Json files_of(const Record& record) {
  Json files{{"json", to_json(record).dump() + '\n'}};
  if (record.settings.game == GameKind::Chess) {
    files["pgn"] = to_pgn(record);
  } else {
    files["kif"] = to_kif(record);
    files["csa"] = to_csa(record);
  }
  return files;
}

Result<Json> play(const Order& order) {
  const auto start = [&](Side side) {
    return WorkerPlayer(order.engine_of(side), order.random_state_of(side), order.tracing);
  };
  BySide<WorkerPlayer> workers{start(Side::First), start(Side::Second)};
  BySide<Witness> witnesses{Witness(workers.first), Witness(workers.second)};
  const Record record = play_aloud(order.settings(), witnesses);

  Json ending{{"files", files_of(record)},
              {"score", score_of(record.outcome)},
              {"failure", record.failure ? json_of(record.failure->error) : Json()},
              {"diagnoses", Json::array()}};
  if (record.failure) return ending;

  // What `drydock play --json` prints.
  Json report = to_json(record);
  if (order.json.value("transcript", false))
    for (const diagnosis::SeenTurn& seen : witnesses[order.own].turns())
      report["transcript"].push_back(to_json(seen));
  const auto diagnoses =
      diagnosis::diagnose_game(record, order.own, [&](Side side) { return order.subject(side); },
                               {witnesses.first.turns(), witnesses.second.turns()});
  if (!diagnoses) return std::unexpected(diagnoses.error());
  for (const diagnosis::Diagnosis& found : *diagnoses) {
    ending["diagnoses"].emplace_back(view_of(found))["isAtFault"] =
        diagnosis::is_at_fault(record, found.side);
    if (!found.findings.empty()) report["diagnosis"].push_back(to_json(found));
  }
  ending["report"] = dump(report);
  return ending;
}

Json trials_json(const diagnosis::Trials& tried) {
  Json json{{"diagnosis", to_json(tried.diagnosis)}, {"view", view_of(tried.diagnosis)}};
  for (const diagnosis::Trial& trial : tried.trials) {
    json["trials"].push_back(to_json(trial));
    json["headings"].push_back({{"title", trial.title}, {"limit", trial.limit.count()}});
  }
  return json;
}

Result<Json> run(const Order& order) {
  WorkerPlayer player(0, order.random_state_of(order.own), order.tracing);
  Json report;
  for (const Json& request : order.json["turns"]) {
    const auto input = request["input"].get<std::string>();
    const Milliseconds limit(request["limit"].get<std::int64_t>());
    const auto turn = player.take_turn(input, limit);
    if (!turn) return std::unexpected(turn.error());
    report["turns"].push_back(to_json(diagnosis::SeenTurn{input, limit, *turn}));
    report["end"] = diagnosis::name_of(turn->end);
    if (!turn->cause.empty()) report["cause"] = turn->cause;
    if (turn->end != TurnEnd::Waiting) break;
  }
  return report;
}

}  // namespace

// Gives `{game}`, which is null when the engine answers neither handshake, or not the order's own.
DRYDOCK_EXPORT(detect_game) void detect_game() {
  const Order order;
  const auto start = [&]() -> Result<std::unique_ptr<Player>> {
    return std::make_unique<WorkerPlayer>(order.engine_of(order.own), 0);
  };
  const auto wanted = referee::parse_game_kind(order.json.value("game", ""));
  const auto games =
      wanted ? std::span(&*wanted, 1) : std::span<const GameKind>(referee::kGameKinds);
  answer(referee::detect_game(start, games).transform([](std::optional<GameKind> game) {
    return Json{{"game", game ? Json(name_of(*game)) : Json()}};
  }));
}

// Announces the start, each move and the end.
DRYDOCK_EXPORT(play_game) void play_game() { answer(play(Order())); }

// The trials of `drydock check --game`.
DRYDOCK_EXPORT(try_engine) void try_engine() {
  const Order order;
  answer(order.subject(Side::First)
             .and_then([&](const auto& subject) {
               return diagnosis::try_engine(order.settings(), subject);
             })
             .transform(trials_json));
}

// Gives the engine each of `turns`, until one does not finish, as `drydock run` does.
DRYDOCK_EXPORT(run_turns) void run_turns() { answer(run(Order())); }

}  // namespace drydock::browser
