#include "drydock/referee/record.h"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "drydock/referee/text.h"

namespace drydock::referee {
namespace {

using Json = nlohmann::ordered_json;

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json for_each_side(auto describe) {
  Json sides;
  for (const Side side : kSides) sides[std::string(name_of(side))] = describe(side);
  return sides;
}

Json json_of(const Evaluation& evaluation) {
  return {{"type", kEvaluationTypes[std::to_underlying(evaluation.type)]},
          {"value", or_null(evaluation.value)}};
}

Json json_of(const Usage& usage) {
  return {{"instructions", usage.instructions},
          {"charged", usage.charged},
          {"timeMs", usage.time_ms()},
          {"memoryBytes", usage.memory_bytes},
          {"docking", usage.docking_fee()}};
}

Json json_of(const MoveRecord& move) {
  Json json{{"move", move.move}, {"notation", move.notation}};
  json.update(json_of(move.usage));
  json["depth"] = or_null(move.search.depth);
  json["nodes"] = or_null(move.search.nodes);
  json["evaluation"] = move.search.evaluation ? json_of(*move.search.evaluation) : Json();
  return json;
}

Json result_of(const Record& record) {
  const auto [winner, reason] = record.outcome;
  Json json{{"winner", winner ? Json(name_of(*winner)) : Json()},
            {"reason", name_of(reason)},
            {"plies", record.moves.size()},
            {"explanation", printable(record.explanation, kMaxMessageCharacters)}};
  if (record.failure) {
    const Error& error = record.failure->error;
    json["side"] = name_of(record.failure->side);
    json["error"] = {{"code", printable(error.code)},
                     {"message", printable(error.message, kMaxMessageCharacters)}};
  }
  return json;
}

}  // namespace

Usage total_usage(const Record& record, Side side) {
  Usage total;
  for (const MoveRecord& move : record.moves) {
    if (move.side != side) continue;
    total.instructions += move.usage.instructions;
    total.charged += move.usage.charged;
    total.memory_bytes = std::max(total.memory_bytes, move.usage.memory_bytes);
  }
  return total;
}

bool records_agree(const Record& one, const Record& other) {
  const auto blurred = [](Outcome outcome) {
    if (outcome.reason == Reason::Crash) outcome.reason = Reason::Timeout;
    return outcome;
  };
  return one.settings == other.settings && one.moves == other.moves &&
         blurred(one.outcome) == blurred(other.outcome);
}

Json to_json(const Record& record) {
  const GameSettings& settings = record.settings;
  Json moves = Json::array();
  for (const MoveRecord& move : record.moves) moves.push_back(json_of(move));
  const auto player = [&](Side side) {
    const auto& [name, sha256, movetime] = settings.players[side];
    Json json{{"name", printable(name)}, {"sha256", printable(sha256)}};
    if (movetime) json["movetime"] = movetime->count();
    return json;
  };
  Json json{{"format", kRecordFormat},
            {"rulesVersion", kRulesVersion},
            {"game", name_of(settings.game)},
            {"seed", settings.seed},
            {"movetime", settings.movetime.count()},
            {"players", for_each_side(player)},
            {"moves", std::move(moves)},
            {"usage", for_each_side([&](Side side) { return json_of(total_usage(record, side)); })},
            {"result", result_of(record)}};
  if (settings.start) json["start"] = *settings.start;
  if (!settings.opening.empty()) json["openingPlies"] = settings.opening.size();
  for (const auto& [name, rule] :
       {std::pair("win", settings.adjudication.win), {"draw", settings.adjudication.draw}}) {
    if (rule)
      json["adjudication"][name] = {{"centipawns", rule->centipawns},
                                    {"moves", rule->moves},
                                    {"afterMove", rule->after_move}};
  }
  return json;
}

std::string to_text(const Evaluation& evaluation) {
  if (evaluation.type == Evaluation::Type::Centipawns) {
    const std::int64_t value = evaluation.value.value_or(0);
    const std::int64_t size = std::max(value, -value);
    return std::format("{}{}.{:02}", value < 0 ? '-' : '+', size / 100, size % 100);
  }
  const std::string mate = evaluation.type == Evaluation::Type::Mate ? "+M" : "-M";
  return evaluation.value ? mate + std::to_string(*evaluation.value) : mate;
}

std::string summary_of(const MoveRecord& move) {
  const std::uint64_t time = move.usage.time_ms();
  std::string summary;
  if (move.search.evaluation) {
    summary = to_text(*move.search.evaluation);
    if (move.search.depth) summary += '/' + std::to_string(*move.search.depth);
    summary += ' ';
  }
  return summary + std::format("{}.{:03}s", time / 1000, time % 1000);
}

}  // namespace drydock::referee
