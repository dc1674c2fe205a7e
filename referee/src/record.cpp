#include "drydock/referee/record.h"

#include <algorithm>
#include <format>

#include "drydock/referee/json.h"
#include "drydock/referee/text.h"

namespace drydock::referee {
namespace {

using Json = nlohmann::ordered_json;

Json for_each_side(auto describe) {
  Json sides;
  for (const Side side : kSides) sides[std::string(name_of(side))] = describe(side);
  return sides;
}

// A list in braces would make each member an array first, which is most of a record's cost.
Json object_with_room(std::size_t members) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(members);
  return object;
}

void add(Json& object, const char* key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

Json json_of(const Evaluation& evaluation) {
  Json json = object_with_room(2);
  add(json, "type", kEvaluationTypes[std::to_underlying(evaluation.type)]);
  add(json, "value", or_null(evaluation.value));
  return json;
}

Json with_usage(Json json, const Usage& usage) {
  add(json, "instructions", usage.instructions);
  add(json, "charged", usage.charged);
  add(json, "timeMs", usage.time_ms());
  add(json, "memoryBytes", usage.memory_bytes);
  add(json, "docking", usage.docking_fee());
  return json;
}

Json json_of(const MoveRecord& move) {
  Json json = object_with_room(10);
  add(json, "move", move.move);
  add(json, "notation", move.notation);
  json = with_usage(std::move(json), move.usage);
  add(json, "depth", or_null(move.search.depth));
  add(json, "nodes", or_null(move.search.nodes));
  add(json, "evaluation", move.search.evaluation ? json_of(*move.search.evaluation) : Json());
  if (!move.candidates.empty()) add(json, "candidates", to_json(move.candidates));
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
  // Growing would copy the moves.
  Json json = object_with_room(12);
  add(json, "format", kRecordFormat);
  add(json, "rulesVersion", kRulesVersion);
  add(json, "game", name_of(settings.game));
  add(json, "seed", settings.seed);
  add(json, "movetime", settings.movetime.count());
  add(json, "players", for_each_side(player));
  add(json, "moves", std::move(moves));
  add(json, "usage", for_each_side([&](Side side) {
        return with_usage(Json::object(), total_usage(record, side));
      }));
  add(json, "result", result_of(record));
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

Json to_json(std::span<const Candidate> candidates) {
  Json list = Json::array();
  for (const auto& [notation, probability] : candidates) {
    Json& candidate = list.emplace_back(object_with_room(2));
    add(candidate, "notation", notation);
    add(candidate, "probability", probability);
  }
  return list;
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
  for (const auto& [notation, probability] : move.candidates)
    summary += std::format("{}{} {:.3f}", summary.empty() ? "" : ", ", notation, probability);
  if (!summary.empty()) return summary;
  if (move.search.evaluation) {
    summary = to_text(*move.search.evaluation);
    if (move.search.depth) summary += '/' + std::to_string(*move.search.depth);
    summary += ' ';
  }
  return summary + std::format("{}.{:03}s", time / 1000, time % 1000);
}

}  // namespace drydock::referee
