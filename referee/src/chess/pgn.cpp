// A chess record in PGN's export format.
#include <algorithm>
#include <format>

#include "drydock/referee/chess.h"
#include "drydock/referee/record.h"
#include "drydock/referee/text.h"

namespace drydock::referee {
namespace {

constexpr std::size_t kLineBytes = 79;

// The standard allows only a few words here; the last comment has the exact reason.
std::string_view termination_of(Reason reason) {
  switch (reason) {
    case Reason::Unfinished:
    case Reason::Void: return "unterminated";
    case Reason::Adjudication:
    case Reason::MaxMoves: return "adjudication";
    case Reason::IllegalMove: return "rules infraction";
    case Reason::Timeout: return "time forfeit";
    case Reason::Crash:
    case Reason::NoHandshake: return "abandoned";
    default: return "normal";
  }
}

std::string tag(std::string_view name, std::string_view value) {
  std::string escaped;
  for (const char letter : printable(value)) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter;
  }
  return std::format("[{} \"{}\"]\n", name, escaped);
}

std::string tags_of(const Record& record) {
  const GameSettings& settings = record.settings;
  return tag("Event", "Drydock game") + tag("Site", "?") + tag("Date", "????.??.??") +
         tag("Round", "-") + tag("White", settings.players.first.name) +
         tag("Black", settings.players.second.name) + tag("Result", score_of(record.outcome)) +
         (settings.start ? tag("SetUp", "1") + tag("FEN", *settings.start) : "") +
         tag("MoveTimeMs", std::to_string(settings.movetime.count())) +
         tag("PlyCount", std::to_string(record.moves.size())) +
         tag("Seed", std::to_string(settings.seed)) +
         tag("Termination", termination_of(record.outcome.reason));
}

// A comment has no escapes. A brace would end it, and readers take square brackets for commands or
// tags, and a line that starts with a percent sign for one to skip.
std::string comment(std::string_view text) {
  constexpr std::string_view kUnsafe = "{}[]%";
  constexpr std::string_view kStandIns = "()()_";
  std::string safe = printable(text, kMaxMessageCharacters);
  for (char& letter : safe) {
    if (kUnsafe.contains(letter)) letter = kStandIns[kUnsafe.find(letter)];
  }
  return '{' + safe + '}';
}

class Paragraph {
 public:
  void add(std::string_view word) {
    if (text_.size() - line_start_ + 1 + word.size() > kLineBytes && !text_.empty()) {
      text_ += '\n';
      line_start_ = text_.size();
    } else if (!text_.empty()) {
      text_ += ' ';
    }
    text_ += word;
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::size_t line_start_ = 0;
};

}  // namespace

std::string to_pgn(const Record& record) {
  Paragraph moves;
  const auto start = chess::parse_fen(record.settings.start.value_or("startpos"));
  int number = start ? start->move_number : 1;
  std::size_t ply = 0;
  for (const MoveRecord& move : record.moves) {
    const bool white = move.side == Side::First;

    // Black's move is numbered too, because a comment comes before it.
    moves.add(std::format("{}{} {}", number, white ? "." : "...", move.notation));
    moves.add(comment(ply++ < record.settings.opening.size() ? "book" : summary_of(move)));
    if (!white) ++number;
  }
  const std::string ending = comment(record.explanation);
  for (const std::string_view word : words_of(ending)) moves.add(word);
  moves.add(score_of(record.outcome));
  return std::format("{}\n{}\n\n", tags_of(record), moves.text());
}

}  // namespace drydock::referee
