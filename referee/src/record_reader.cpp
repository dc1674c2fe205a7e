// Reads a record back. It compiles without exceptions too, so each field is looked at before it is
// taken.

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "drydock/referee/game.h"
#include "drydock/referee/record.h"
#include "drydock/referee/text.h"

namespace drydock::referee {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kArenaFormat = "tinyai-record-view/1";

const Json& field(const Json& object, std::string_view name) {
  static const Json nothing;
  const auto found = object.find(name);
  return found == object.end() ? nothing : *found;
}

template <typename T>
std::optional<T> maybe(const Json& object, std::string_view name) {
  const Json& value = field(object, name);
  const bool fits = std::is_integral_v<T> ? value.is_number_integer() : value.is_string();
  return fits ? std::optional(value.get<T>()) : std::nullopt;
}

class RecordReader {
 public:
  Result<Record> read(const Json& json) {
    Record record{settings_of(json),
                  {},
                  {},
                  maybe<std::string>(field(json, "result"), "explanation").value_or(""),
                  {}};
    const auto format = need<std::string>(json, "format");
    require(format == kRecordFormat || format == kArenaFormat, "format");
    require(need<int>(json, "rulesVersion") == kRulesVersion, "rulesVersion");
    require(field(json, "moves").is_array(), "moves");
    Side side = starting_side(record.settings);
    for (const Json& move : field(json, "moves")) {
      record.moves.push_back(move_of(move, std::exchange(side, opponent_of(side))));
      if (record.moves.size() <= maybe<std::size_t>(json, "openingPlies"))
        record.settings.opening.push_back(record.moves.back().move);
    }
    const auto reason = parse_reason(need<std::string>(field(json, "result"), "reason"));
    require(reason.has_value(), "reason");
    record.outcome.reason = reason.value_or(Reason::Void);
    for (const Side winner : kSides) {
      if (maybe<std::string>(field(json, "result"), "winner") == name_of(winner))
        record.outcome.winner = winner;
    }
    if (wrong_field_.empty()) return record;
    return failure("bad_record",
                   std::format("The record's {} is missing, or is not one that this release reads",
                               quote(wrong_field_)),
                   "Give it a record as `play`, `match` or an arena wrote it.");
  }

 private:
  void require(bool holds, std::string_view name) {
    if (!holds && wrong_field_.empty()) wrong_field_ = name;
  }

  template <typename T>
  T need(const Json& object, std::string_view name) {
    const auto value = maybe<T>(object, name);
    require(value.has_value(), name);
    return value.value_or(T());
  }

  Milliseconds movetime_of(const Json& object) {
    const Milliseconds time(need<std::int64_t>(object, "movetime"));
    require(time.count() > 0 && time <= kMaxMoveTime, "movetime");
    return time;
  }

  static Side starting_side(const GameSettings& settings) {
    const auto game = Game::from_position(settings.game, settings.start.value_or("startpos"));
    return game ? game->to_move() : Side::First;
  }

  std::optional<Adjudication::Rule> rule_of(const Json& rule) {
    if (rule.is_null()) return std::nullopt;
    require(need<int>(rule, "moves") > 0, "moves");
    return Adjudication::Rule{need<int>(rule, "centipawns"), need<int>(rule, "moves"),
                              need<int>(rule, "afterMove")};
  }

  GameSettings settings_of(const Json& json) {
    const auto game = parse_game_kind(need<std::string>(json, "game"));
    require(game.has_value(), "game");
    GameSettings settings{
        game.value_or(GameKind::Chess), need<std::uint64_t>(json, "seed"), movetime_of(json), {}};
    settings.start = maybe<std::string>(json, "start");
    settings.adjudication = {rule_of(field(field(json, "adjudication"), "win")),
                             rule_of(field(field(json, "adjudication"), "draw"))};
    for (const Side side : kSides) {
      const Json& player = field(field(json, "players"), name_of(side));
      Entrant& entrant = settings.players[side];
      entrant.name = player.is_null() ? need<std::string>(json, name_of(side))
                                      : need<std::string>(player, "name");
      entrant.sha256 = maybe<std::string>(player, "sha256").value_or("");
      if (player.contains("movetime")) entrant.movetime = movetime_of(player);
    }
    return settings;
  }

  MoveRecord move_of(const Json& json, Side side) {
    MoveRecord move{
        side,
        need<std::string>(json, "move"),
        need<std::string>(json, "notation"),
        {need<std::uint64_t>(json, "instructions"), need<std::uint64_t>(json, "charged"),
         need<std::uint64_t>(json, "memoryBytes")},
        {maybe<std::int32_t>(json, "depth"), maybe<std::int64_t>(json, "nodes"), {}}};
    if (const Json& evaluation = field(json, "evaluation"); !evaluation.is_null()) {
      const auto type = std::ranges::find(kEvaluationTypes, need<std::string>(evaluation, "type")) -
                        kEvaluationTypes.begin();
      require(type < std::ssize(kEvaluationTypes), "type");
      move.search.evaluation = {static_cast<Evaluation::Type>(type),
                                maybe<std::int32_t>(evaluation, "value")};
    }
    for (const Json& candidate : field(json, "candidates")) {
      const Json& probability = field(candidate, "probability");
      require(probability.is_number(), "probability");
      move.candidates.emplace_back(need<std::string>(candidate, "notation"),
                                   probability.is_number() ? probability.get<double>() : 0);
    }
    return move;
  }

  std::string wrong_field_;
};

}  // namespace

Result<Record> parse_record(std::string_view json) {
  const Json parsed = Json::parse(json, nullptr, false);
  if (!parsed.is_object())
    return failure("bad_record", "The record is not a JSON object",
                   "Give it a .json record, not a PGN or a KIF.");
  return RecordReader().read(parsed);
}

}  // namespace drydock::referee
