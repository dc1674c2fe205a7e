#include "drydock/match/opening_list.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "drydock/referee/text.h"

namespace drydock::match {
namespace {

using referee::Game;

constexpr std::size_t kPliesAddedEachPass = 2;
// Random moves may end the game, or lead to a position that was played already.
constexpr int kTriesToLengthen = 20;
constexpr std::size_t kMostLabelCharacters = 160;

Game chess_after(std::span<const std::string> moves) {
  Game game(referee::GameKind::Chess);
  for (const std::string& move : moves) game.play(move);
  return game;
}

void add_random_plies(Game& game, std::size_t count, std::mt19937_64& random) {
  for (; count > 0 && !game.outcome().is_over(); --count) {
    std::vector<std::string> moves = game.legal_moves();
    std::ranges::sort(moves);
    game.play(moves[random() % moves.size()]);
  }
}

std::string label_text(std::string_view text) {
  return referee::printable(text, kMostLabelCharacters);
}

}  // namespace

std::string position_key(const Game& game) {
  const std::string fen = game.position();
  return fen.substr(0, fen.rfind(' ', fen.rfind(' ') - 1));
}

Result<OpeningList> OpeningList::read(std::span<const Path> books) {
  const auto rank = [](const Entry& entry) {
    return std::pair(entry.moves.size(), std::tie(entry.moves, entry.label));
  };
  std::map<std::string, Entry> by_position;
  for (const Path& path : books) {
    const auto book = Book::open(path, referee::GameKind::Chess);
    if (!book) return std::unexpected(book.error());
    for (std::size_t index = 0; index < book->size(); ++index) {
      const auto line = book->at(index);
      if (!line) return std::unexpected(line.error());
      if (!*line) continue;
      if ((*line)->start)
        return failure("bad_book", shown(path) + " has a position, and not moves from the start",
                       "Use the files of the Lichess opening list.");
      const auto [eco, name] = book->label_at(index);
      Entry entry{(*line)->moves, {label_text(eco), label_text(name)}};
      Entry& kept =
          by_position.try_emplace(position_key(chess_after(entry.moves)), entry).first->second;
      if (rank(entry) < rank(kept)) kept = std::move(entry);
    }
  }
  if (by_position.empty())
    return failure("bad_book", "Every opening of the list ends the game already",
                   "Use a list of shorter lines.");

  OpeningList list;
  for (auto& [position, entry] : by_position) list.entries_.push_back(std::move(entry));
  // Fisher and Yates's shuffle. The standard library's differs from one library to the next.
  std::mt19937_64 random(kSeed);  // NOLINT(bugprone-random-generator-seed)
  for (std::size_t place = 0; place < list.size(); ++place)
    std::swap(list.entries_[place], list.entries_[place + random() % (list.size() - place)]);
  return list;
}

std::string OpeningList::text() const {
  std::string text;
  for (const auto& [moves, label] : entries_) {
    text += text.empty() ? "[\n" : ",\n";
    text +=
        nlohmann::ordered_json{{"eco", label.eco}, {"name", label.name}, {"moves", moves}}.dump();
  }
  return text + "\n]\n";
}

std::optional<DrawnOpening> OpeningList::draw(
    std::uint64_t counter, std::size_t most_plies,
    const std::function<bool(const Game&)>& is_new) const {
  for (;; ++counter) {
    const auto& [moves, label] = entries_[counter % size()];
    const std::size_t added = counter / size() * kPliesAddedEachPass;
    if (added >= most_plies) return std::nullopt;
    if (moves.size() + added >= most_plies) continue;
    std::mt19937_64 random(counter);
    for (int tries = added == 0 ? 1 : kTriesToLengthen; tries > 0; --tries) {
      Game game = chess_after(moves);
      add_random_plies(game, added, random);
      if (!game.outcome().is_over() && is_new(game))
        return DrawnOpening{counter, label, added, std::move(game)};
    }
  }
}

}  // namespace drydock::match
