// drydock replay: plays a record's game again, and compares every move and every count.

#include <algorithm>
#include <format>
#include <fstream>

#include "drydock/match/journal.h"
#include "drydock/referee/text.h"
#include "flame_graph.h"
#include "progress.h"
#include "turn_view.h"
#include "witnessed_game.h"

namespace drydock::cli {
namespace {

using referee::Record;
using referee::Side;

constexpr std::size_t kMaxRecordBytes = 4 * kMiB;

Result<Record> read_record(const Path& path, std::optional<std::uint64_t> line_number) {
  if (std::error_code ignored; is_directory(path, ignored))
    return read_record(path / match::Journal::kGamesFile, line_number);
  if (!line_number && path.extension() != ".jsonl")
    return read_file(path, kMaxRecordBytes).and_then(referee::parse_record);
  std::ifstream file(path);
  if (!file) return system_failure("read " + shown(path));
  std::string line;
  for (std::uint64_t number = 0; number < line_number.value_or(1); ++number)
    if (!std::getline(file, line))
      return failure("bad_record", std::format("{} has {} games", shown(path), number),
                     "Give a smaller --number.");
  return referee::parse_record(line);
}

// By the record's hashes, or else by its names, or else in the order given.
bool is_swapped(const Record& record, const NamedEngine& engine, const NamedEngine& opponent) {
  const auto fit = [&](const NamedEngine& first, const NamedEngine& second) {
    const auto& [black, white] = record.settings.players;
    const auto count = [](bool one, bool other) { return (one ? 1 : 0) + (other ? 1 : 0); };
    return std::pair(count(first.sha256 == black.sha256, second.sha256 == white.sha256),
                     count(first.name == black.name, second.name == white.name));
  };
  return fit(opponent, engine) > fit(engine, opponent);
}

Result<referee::BySide<Contestant>> seat(const Compiler& compiler, const Record& record,
                                         const Arguments& arguments) {
  const referee::GameKind game = record.settings.game;
  auto engine = read_engine(arguments.engine, game);
  auto opponent =
      engine.and_then([&](const auto&) { return read_engine(arguments.opponent, game); });
  if (!opponent) return std::unexpected(opponent.error());
  if (is_swapped(record, *engine, *opponent)) std::swap(engine, opponent);
  referee::BySide<Contestant> sides{{std::move(*engine), {}}, {std::move(*opponent), {}}};
  for (const Side side : referee::kSides) {
    auto build = build_to_run(compiler, sides[side].engine, game,
                              Progress().options_for(sides[side].engine.name));
    if (!build) return std::unexpected(build.error());
    sides[side].build = std::move(*build);
  }
  return sides;
}

struct SideTurns {
  Side side;
  // From start-up to the one that is wanted.
  std::span<const diagnosis::SeenTurn> turns = {};
};

// The ply after the last move is the turn that lost the game, if one did.
Result<SideTurns> turns_up_to(std::uint64_t ply, const WitnessedGame& game) {
  const referee::GameSettings& settings = game.record.settings;
  const Side starter =
      referee::Game::from_position(settings.game, settings.start.value_or("startpos"))
          .value()
          .to_move();
  SideTurns found{ply % 2 == 1 ? starter : opponent_of(starter)};
  const std::size_t handshake = handshake_of(settings.game).size();
  const std::size_t first_ply = settings.opening.size() + 1;
  const std::vector<diagnosis::SeenTurn>& spoken = game.turns[found.side];
  if (ply < first_ply || handshake + (ply - first_ply) / 2 >= spoken.size())
    return failure("not_found", std::format("No engine was asked for ply {}", ply),
                   std::format("The game has {} plies, of which {} are its opening.",
                               game.record.moves.size(), first_ply - 1));
  found.turns = std::span(spoken).first(handshake + (ply - first_ply) / 2 + 1);
  return found;
}

Result<Json> trace_turn(const Arguments& arguments, const Console& console,
                        const TracedEngine& traced, const SideTurns& wanted, std::uint64_t seed) {
  const auto process = traced.start(random_state(seed, wanted.side == Side::First));
  const std::span<const diagnosis::SeenTurn> turns = wanted.turns;
  diagnosis::Witness witness(*process);
  const auto take_profile = [&](const Turn&) { return process->take_profile(); };
  const auto counts =
      repeat(turns.first(turns.size() - 1), *process)
          .and_then(take_profile)
          .and_then([&](const CallProfile&) { return repeat(turns.last(1), witness); })
          .and_then(take_profile);
  if (!counts) return std::unexpected(counts.error());
  const ProfileReport report(traced, *counts, witness.turns());
  Json json = to_json(report);
  show_turn(console, report.turns.back());
  if (report.turns.back().turn.end != TurnEnd::Waiting) {
    const diagnosis::Scene scene = traced.scene_of(*counts);
    for (const std::string& line : lines_of(scene)) console.line("    " + line);
    json["backtrace"] = scene.backtrace;
  }
  console.line();
  show_profile(console, report, arguments.profile.top);
  console.line();
  json.erase("ok");
  return write_flame_files(arguments.profile.flames, report).transform([&] { return json; });
}

// In the record's own words, so that the message names a field that the reader can find.
std::optional<std::string> first_difference(const Record& recorded, const Record& replayed) {
  if (records_agree(recorded, replayed)) return {};
  const Json was = to_json(recorded);
  const Json now = to_json(replayed);
  const std::size_t ply =
      std::ranges::mismatch(recorded.moves, replayed.moves).in1 - recorded.moves.begin();
  if (ply < recorded.moves.size() && ply < replayed.moves.size())
    for (const auto& [field, value] : was["moves"][ply].items())
      if (value != now["moves"][ply][field])
        return std::format("At ply {}, the record has {} {} and the replay {}", ply + 1, field,
                           value.dump(), now["moves"][ply][field].dump());
  const auto ending = [](const Record& record) {
    return std::format("{} by {} after {} plies", score_of(record.outcome),
                       name_of(record.outcome.reason), record.moves.size());
  };
  return std::format("The record ends {}, and the replay {}", ending(recorded), ending(replayed));
}

}  // namespace

Result<> replay(const Arguments& arguments, const Console& console) {
  if (!arguments.traced_ply && !arguments.profile.flames.empty())
    return failure("usage", "--flame needs --trace PLY", "See `drydock replay --help`.");
  const auto record = check_flame_files(arguments.profile.flames).and_then([&] {
    return read_record(arguments.records.at(0), arguments.record_number);
  });
  if (!record) return std::unexpected(record.error());
  if (std::ranges::any_of(record->moves, [](const auto& move) { return !move.candidates.empty(); }))
    return failure("bad_record", "A decision model played in this game, so it cannot be replayed",
                   "`drydock run` can give the engine the same turns.");
  const auto compiler = open_compiler();
  const auto sides =
      compiler.and_then([&](const Compiler& opened) { return seat(opened, *record, arguments); });
  if (!sides) return std::unexpected(sides.error());
  const WitnessedGame replayed = play_witnessed(record->settings, *sides);
  if (const auto played = worker::unless_void(replayed.record); !played)
    return std::unexpected(played.error());

  Json report{{"ok", true}, {"plies", record->moves.size()}};
  // Before the verdict, since a turn that differs is one to look into.
  if (arguments.traced_ply) {
    const auto trace =
        turns_up_to(*arguments.traced_ply, replayed).and_then([&](const SideTurns& wanted) {
          return TracedEngine::build(*compiler, (*sides)[wanted.side].engine)
              .and_then([&](const TracedEngine& traced) {
                return trace_turn(arguments, console, traced, wanted, record->settings.seed);
              });
        });
    if (!trace) return std::unexpected(trace.error());
    report["trace"] = *trace;
    console.keep_for_error({{"trace", *trace}});
  }
  if (const auto difference = first_difference(*record, replayed.record)) {
    std::string hint = "Check the data files, and which engine moved first.";
    for (const Side side : referee::kSides)
      if (const std::string& hash = record->settings.players[side].sha256;
          !hash.empty() && hash != (*sides)[side].engine.sha256)
        hint = std::format("{} is not the module that played.", (*sides)[side].engine.name);
    return failure("replay_differs",
                   referee::printable(*difference, referee::kMaxMessageCharacters), hint);
  }
  console.line(std::format("{} {} plies, each with the same move and counts, and {} by {}.",
                           console.styled(Style::Green, "Proved:"), record->moves.size(),
                           score_of(record->outcome), name_of(record->outcome.reason)));
  return explain(*compiler, replayed, *sides, std::nullopt, console, report).transform([&] {
    console.json(report);
  });
}

}  // namespace drydock::cli
