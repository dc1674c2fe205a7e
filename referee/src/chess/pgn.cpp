// A chess record in PGN's export format.
#include <algorithm>
#include <format>

#include "drydock/referee/chess.h"
#include "drydock/referee/record.h"
#include "drydock/referee/text.h"

namespace drydock::referee {
namespace {

constexpr std::size_t kLineBytes = 79;
constexpr std::size_t kMaxTagCharacters = 200;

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
  const bool is_name = name == "White" || name == "Black";
  const std::size_t most_characters = is_name ? kMaxNameCharacters : kMaxTagCharacters;
  std::string escaped;
  for (const char letter : printable(value, most_characters)) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter;
  }
  return std::format("[{} \"{}\"]\n", name, escaped);
}

std::string tags_of(const Record& record, const PgnTags& others) {
  const GameSettings& settings = record.settings;
  PgnTags tags{{"Event", "Drydock game"},
               {"Site", "?"},
               {"Date", "????.??.??"},
               {"Round", "-"},
               {"White", settings.players.first.name},
               {"Black", settings.players.second.name},
               {"Result", std::string(score_of(record.outcome))}};
  if (settings.start) tags.append_range(PgnTags{{"SetUp", "1"}, {"FEN", *settings.start}});
  tags.append_range(PgnTags{{"MoveTimeMs", std::to_string(settings.movetime.count())},
                            {"PlyCount", std::to_string(record.moves.size())},
                            {"Seed", std::to_string(settings.seed)},
                            {"Termination", std::string(termination_of(record.outcome.reason))}});
  for (const auto& [name, value] : others) {
    const auto usual = std::ranges::find(tags, name, &PgnTags::value_type::first);
    (usual == tags.end() ? tags.emplace_back(name, "") : *usual).second = value;
  }
  std::string text;
  for (const auto& [name, value] : tags) text += tag(name, value);
  return text;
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

std::string to_pgn(const Record& record) { return to_tagged_pgn(record, {}); }

std::string to_tagged_pgn(const Record& record, const PgnTags& tags) {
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
  return std::format("{}\n{}\n\n", tags_of(record, tags), moves.text());
}

}  // namespace drydock::referee
