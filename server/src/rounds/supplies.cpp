#include "rounds/supplies.h"

#include <algorithm>

#include "drydock/aotc/sha256.h"
#include "drydock/system/secret.h"
#include "words.h"

namespace drydock::server {
namespace {

constexpr const char* kPgnExtractOpenings = "/usr/share/pgn-extract/eco.pgn";

Result<std::vector<Path>> books_of(const Config& config) {
  std::error_code ignored;
  if (config.round_openings.empty()) {
    if (exists(Path(kPgnExtractOpenings), ignored)) return std::vector<Path>{kPgnExtractOpenings};
    return failure("bad_config", "Rounds need openings, and pgn-extract's are not installed",
                   "Install the package pgn-extract, or set roundOpenings.");
  }
  std::vector<Path> books = entries_of(config.round_openings);
  // macOS leaves a hidden twin beside each file that it copies.
  std::erase_if(books, [](const Path& book) {
    return lower_case(book.extension().native()) != ".tsv" ||
           book.filename().native().starts_with('.');
  });
  if (!books.empty()) return books;
  return failure("bad_config", shown(config.round_openings) + " is not a folder with .tsv files",
                 "Give roundOpenings the folder of the Lichess list's a.tsv to e.tsv.");
}

Result<decision::Endpoint> endpoint_of(const RoundModel& model, const Config& config) {
  decision::Endpoint endpoint{
      .url = model.url,
      .model = model.model,
      .calls_per_minute = model.calls_per_minute == kUnlimited ? 0 : model.calls_per_minute,
      .timeout = Milliseconds(config.round_timeout_ms),
      .first_pause = Milliseconds(config.round_retry_ms)};
  if (!model.key_file.empty()) {
    auto key = read_secret(model.key_file, "keyFile", "bad_config");
    if (!key) return std::unexpected(key.error());
    endpoint.key = std::move(*key);
  }
  return completed(std::move(endpoint));
}

}  // namespace

Result<RoundSupplies> RoundSupplies::load(const Config& config) {
  RoundSupplies supplies;
  for (const RoundModel& model : config.round_models) {
    auto endpoint = endpoint_of(model, config);
    if (!endpoint)
      return failure("bad_config", model.name + ": " + endpoint.error().message,
                     endpoint.error().hint);
    supplies.models[model.name] = std::make_unique<decision::Model>(std::move(*endpoint));
  }
  if (supplies.models.empty()) return supplies;
  return books_of(config)
      .and_then(match::OpeningList::read)
      .transform([&](match::OpeningList list) {
        const std::string text = list.text();
        supplies.openings = {config.round_openings.empty() ? "pgn-extract" : "lichess",
                             std::move(list), text, sha256(text)};
        return std::move(supplies);
      });
}

}  // namespace drydock::server
