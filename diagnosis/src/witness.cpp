#include "drydock/diagnosis/witness.h"

#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "drydock/contract/preview1.h"
#include "drydock/referee/text.h"

namespace drydock::diagnosis {
namespace {

nlohmann::ordered_json call_json(const WasiCall& call) {
  const Preview1Function& function = kPreview1[call.function];
  nlohmann::ordered_json json{
      {"function", function.name},
      {"arguments", std::vector(call.arguments.begin(), call.arguments.begin() + function.arity())},
      {"result", nullptr},
      {"charged", call.charged},
      {"count", call.count},
      {"skipped", call.skipped}};
  if (call.result != WasiCall::kNoResult) json["result"] = call.result;
  if (!call.path.text().empty()) json["path"] = referee::latin1_to_utf8(call.path.text());
  return json;
}

}  // namespace

Result<Turn> Witness::take_turn(std::string_view input, Milliseconds limit) {
  auto turn = player_.take_turn(input, limit);
  if (turn) turns_.push_back({std::string(input), limit, *turn});
  return turn;
}

Result<Turn> repeat(std::span<const SeenTurn> turns, Player& player) {
  Result<Turn> last;
  for (const SeenTurn& seen : turns) {
    last = player.take_turn(seen.input, seen.limit);
    if (!last || last->end != TurnEnd::Waiting) break;
  }
  return last;
}

std::string last_errors(std::span<const SeenTurn> turns) {
  std::string errors;
  for (const SeenTurn& seen : turns) errors += seen.turn.errors;
  return errors.substr(errors.size() - std::min(errors.size(), kKeptErrorBytes));
}

std::string_view name_of(TurnEnd end) {
  constexpr std::array<std::string_view, 4> kNames{"waiting", "timeout", "crash", "exit"};
  return kNames[std::to_underlying(end)];
}

nlohmann::ordered_json to_json(const SeenTurn& seen) {
  using Json = nlohmann::ordered_json;
  const Turn& turn = seen.turn;
  const auto count = [&](std::uint64_t value) {
    return turn.end == TurnEnd::Waiting ? Json(value) : Json();
  };
  Json json{{"input", seen.input},
            {"output", referee::latin1_to_utf8(turn.output)},
            {"instructions", count(turn.instructions)},
            {"charged", count(turn.charged)},
            {"memoryBytes", turn.memory_bytes},
            {"stderr", referee::latin1_to_utf8(turn.errors)}};
  for (const WasiCall& call : turn.calls) json["calls"].push_back(call_json(call));
  return json;
}

}  // namespace drydock::diagnosis
