// drydock rate: ratings from PGN files and records, by the arena's solver.

#include "commands.h"
#include "drydock/contract/text.h"
#include "drydock/match/results_reader.h"
#include "rating_table.h"

namespace drydock::cli {

Result<> rate(const Arguments& arguments, const Console& console) {
  match::ResultsReader reader;
  for (const std::string& path : arguments.records)
    if (auto read = reader.read(path); !read) return read;

  referee::Results& results = reader.table.results;
  if (const auto& anchor = arguments.anchor) {
    const auto found = std::ranges::find(reader.names, anchor->first);
    if (found == reader.names.end())
      return failure("not_found",
                     std::format("No finished game has the anchor, {}", in_quotes(anchor->first)),
                     "Run it without --anchor to see the names.");
    results.anchor = found - reader.names.begin();
    results.anchor_rate = anchor->second;
  }
  const Json engines = show_ratings(console, reader.names, results);
  console.line(std::format("\n{} games{}", with_commas(reader.games),
                           reader.skipped == 0
                               ? ""
                               : std::format(", and {} skipped for having no result or one player",
                                             with_commas(reader.skipped))));
  console.json(
      {{"ok", true}, {"games", reader.games}, {"skipped", reader.skipped}, {"engines", engines}});
  return {};
}

}  // namespace drydock::cli
