#include "drydock/match/results_reader.h"

#include <nlohmann/json.hpp>

#include "drydock/match/journal.h"
#include "pgn_tag.h"
#include "text_file.h"

namespace drydock::match {
namespace {

constexpr const char* kBadRecord = "bad_record";

std::unexpected<Error> bad_game(std::string problem) {
  return failure(kBadRecord, std::move(problem),
                 "Give it PGN, or records as `play`, `match` or an arena wrote them.");
}

// Only three tags matter, so the moves are never read.
class PgnResults {
 public:
  explicit PgnResults(ResultsReader& reader) : reader_(reader) {}

  Result<> take(std::string_view line) {
    while (const auto tag = take_tag(line)) {
      const auto index = std::ranges::find(kNames, tag->name) - kNames.begin();
      if (index == std::ssize(kNames)) continue;
      if (tags_[index]) return finish();
      tags_[index] = tag->value;
      if (!tags_[0] || !tags_[1] || !tags_[2]) continue;
      const auto half_points =
          std::ranges::find(kResults, *tags_[2] == "½-½" ? kResults[1] : *tags_[2]) -
          kResults.begin();
      reader_.add(
          *tags_[0], *tags_[1],
          half_points < std::ssize(kResults) ? std::optional<int>(half_points) : std::nullopt);
      tags_ = {};
    }
    return {};
  }

  Result<> finish() const {
    const auto missing = std::ranges::find(tags_, std::optional<std::string>()) - tags_.begin();
    if (tags_ == decltype(tags_)()) return {};
    return bad_game(std::format("The game before this has no {} tag", kNames[missing]));
  }

 private:
  static constexpr std::array<std::string_view, 3> kNames{"White", "Black", "Result"};
  static constexpr std::array<std::string_view, 3> kResults{"0-1", "1/2-1/2", "1-0"};

  ResultsReader& reader_;
  std::array<std::optional<std::string>, 3> tags_;
};

// One record a line, or indented records one after another.
class JsonResults {
 public:
  explicit JsonResults(ResultsReader& reader) : reader_(reader) {}

  Result<> take(std::string_view line) {
    // The moves are nearly all of a record, and in one on a single line their bounds are plain.
    constexpr std::string_view kMovesStart = R"(,"moves":[)";
    const std::size_t start = line.find(kMovesStart);
    const std::size_t end = line.find(R"(],"usage":{"black")");
    if (start < end && end != std::string_view::npos)
      text_.append(line.substr(0, start + kMovesStart.size())).append(line.substr(end));
    else
      text_ += line;
    if (text_.size() > kLongestRecord) return finish();
    if (!line.ends_with('}')) return {};
    auto json = nlohmann::json::parse(text_, nullptr, false);
    if (json.is_discarded())
      return text_.starts_with('{') && line.size() == 1 ? Result<>() : finish();
    text_.clear();
    return add(json);
  }

  Result<> finish() const {
    return text_.empty() ? Result<>() : bad_game("A record is not JSON, or is cut short");
  }

 private:
  static constexpr std::size_t kLongestRecord = kMiB;

  Result<> add(const nlohmann::json& record) try {
    const auto name_of = [&](const char* side) -> std::string {
      if (!record.contains("players")) return record.at(side);
      const auto& player = record.at("players").at(side);
      return reader_.name_for(player.at("name"), player.value("sha256", ""));
    };
    const auto& result = record.at("result");
    std::optional<int> half_points = result.at("winner") == "black" ? 2 : 0;
    if (result.at("winner").is_null()) half_points = 1;
    if (result.at("reason") == "void" || result.at("reason") == "unfinished") half_points.reset();
    reader_.add(name_of("black"), name_of("white"), half_points);
    return {};
  } catch (const nlohmann::json::exception&) {
    return bad_game("A record lacks its players or its result");
  }

  ResultsReader& reader_;
  std::string text_;
};

// A PGN may start with a comment in braces.
bool starts_json(std::string_view line) {
  const std::size_t next = line.find_first_not_of(' ', 1);
  return line.starts_with('{') && (next == std::string_view::npos || line[next] == '"');
}

}  // namespace

Result<> ResultsReader::read(const Path& path) {
  std::error_code ignored;
  if (is_directory(path, ignored)) return read(path / Journal::kGamesFile);
  const std::uint64_t before = games + skipped;
  PgnResults pgn(*this);
  JsonResults json(*this);
  std::optional<bool> is_json;
  std::size_t number = 0;
  const auto here = [&](Error error) { return located(path, number, std::move(error)); };
  const auto take = [&](std::string_view text) -> Result<> {
    while (!text.empty()) {
      // A match may be writing its last line, or have been killed at it.
      if (path.filename() == Journal::kGamesFile && !text.contains('\n') &&
          !nlohmann::json::accept(text))
        break;
      const std::string_view line = take_line(text);
      ++number;
      if (line.empty()) continue;
      if (!is_json) is_json = starts_json(line);
      if (auto taken = *is_json ? json.take(line) : pgn.take(line); !taken)
        return taken.transform_error(here);
    }
    return {};
  };
  return read_text(path, kBadRecord, take)
      .and_then([&] {
        return pgn.finish().and_then([&] { return json.finish(); }).transform_error(here);
      })
      .and_then([&]() -> Result<> {
        if (games + skipped == before) return bad_game(shown(path) + " has no games");
        return {};
      });
}

std::string ResultsReader::name_for(const std::string& name, const std::string& sha256) {
  const bool is_the_first = first_hashes_.try_emplace(name, sha256).first->second == sha256;
  return is_the_first ? name : std::format("{}@{}", name, sha256.substr(0, 8));
}

referee::PlayerIndex ResultsReader::number_of(const std::string& name) {
  const auto [entry, is_new] = numbers_.try_emplace(name, names.size());
  if (is_new) {
    names.push_back(name);
    table.results.last_played.emplace_back();
  }
  table.results.last_played[entry->second] = static_cast<std::int64_t>(games);
  return entry->second;
}

void ResultsReader::add(const std::string& first, const std::string& second,
                        std::optional<int> half_points) {
  if (!half_points || first == second) {
    ++skipped;
    return;
  }
  ++games;
  const auto count_if = [&](int points) { return half_points == points ? 1U : 0U; };
  table.add({number_of(first), number_of(second), count_if(2), count_if(1), count_if(0)});
}

}  // namespace drydock::match
