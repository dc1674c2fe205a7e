// A file that is taken for a book of either game, and for the results of games.

#include <sys/mman.h>

#include <format>

#include "drydock/match/book.h"
#include "drydock/match/results_reader.h"
#include "drydock/referee/game.h"
#include "targets.h"

namespace drydock::fuzz {
namespace {

bool has_an_opening(const Path& path, referee::GameKind kind) {
  const auto book = match::Book::open(path, kind);
  bool has_one = false;
  for (std::size_t i = 0; book && i < book->size(); ++i) {
    book->label_at(i);
    const auto opening = book->at(i);
    if (!opening)
      promise(opening.error().code == "bad_book" && is_printable(opening.error().message),
              opening.error().message);
    if (!opening || !*opening) continue;
    const auto& [start, moves] = **opening;
    const referee::Verdict verdict = judge(kind, start, moves).value();
    promise(verdict ==
            referee::Verdict{{}, referee::Reason::Unfinished, static_cast<int>(moves.size())});
    has_one = true;
  }
  return has_one;
}

}  // namespace

bool books(std::string_view bytes) {
  const Descriptor file(memfd_create("book", MFD_CLOEXEC));
  const Path path = std::format("/proc/self/fd/{}", file.get());
  write_file(path, bytes).value();
  match::ResultsReader results;
  const Result<> read = results.read(path);
  if (!read) promise(is_printable(read.error().message), read.error().message);
  const bool is_chess = has_an_opening(path, referee::GameKind::Chess);
  return has_an_opening(path, referee::GameKind::Shogi) || is_chess;
}

}  // namespace drydock::fuzz
