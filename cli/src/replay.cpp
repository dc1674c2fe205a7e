// drydock replay: plays a record's game again, and compares every move and every count.

#include <algorithm>
#include <format>
#include <fstream>

#include "drydock/match/journal.h"
#include "drydock/referee/text.h"
#include "engines.h"
#include "progress.h"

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

Result<Record> play_again(const Record& record,
                          const referee::BySide<const NamedEngine*>& engines) {
  const auto compiler = open_compiler();
  if (!compiler) return std::unexpected(compiler.error());
  const referee::GameSettings& settings = record.settings;
  worker::Job job{.id = "replay",
                  .game = settings.game,
                  .opening = settings.opening,
                  .seed = settings.seed,
                  .start = settings.start,
                  .adjudication = settings.adjudication};
  BuiltEngines built;
  for (const Side side : referee::kSides) {
    const NamedEngine& engine = *engines[side];
    auto build =
        build_to_run(*compiler, engine, settings.game, Progress().options_for(engine.name));
    if (!build) return std::unexpected(build.error());
    built.add(engine, std::move(*build));
    job.seats[side] = {engine.name, worker::EngineRef::of(engine), settings.movetime_of(side)};
  }
  return worker::unless_void(run_job(job, built, {}).record);
}

// In the record's own words, so that the message names a field that the reader can find.
std::optional<std::string> first_difference(const Record& recorded, Record replayed) {
  replayed.settings = recorded.settings;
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
  const auto record = read_record(arguments.records.at(0), arguments.record_number);
  const auto engine = record.and_then(
      [&](const Record& read) { return read_engine(arguments.engine, read.settings.game); });
  const auto opponent = engine.and_then(
      [&](const auto&) { return read_engine(arguments.opponent, record->settings.game); });
  if (!opponent) return std::unexpected(opponent.error());
  referee::BySide engines{&*engine, &*opponent};
  if (is_swapped(*record, *engine, *opponent)) std::swap(engines.first, engines.second);

  const auto replayed = play_again(*record, engines);
  if (!replayed) return std::unexpected(replayed.error());
  if (const auto difference = first_difference(*record, *replayed)) {
    std::string hint = "Check the data files, and which engine moved first.";
    for (const Side side : referee::kSides)
      if (const std::string& hash = record->settings.players[side].sha256;
          !hash.empty() && hash != engines[side]->sha256)
        hint = std::format("{} is not the module that played.", engines[side]->name);
    return failure("replay_differs",
                   referee::printable(*difference, referee::kMaxMessageCharacters), hint);
  }
  console.line(std::format("{} {} plies, each with the same move and counts, and {} by {}.",
                           console.styled(Style::Green, "Proved:"), record->moves.size(),
                           score_of(record->outcome), name_of(record->outcome.reason)));
  console.json({{"ok", true}, {"plies", record->moves.size()}});
  return {};
}

}  // namespace drydock::cli
