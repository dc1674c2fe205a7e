#include "drydock/referee/protocol.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "drydock/referee/text.h"

namespace drydock::referee {
namespace {

using Words = std::span<const std::string_view>;

constexpr auto kMostSmall = std::numeric_limits<std::int32_t>::max();
// JSON numbers are exact up to here.
constexpr std::int64_t kMostNodes = (std::int64_t{1} << 53) - 1;

// Removes the next whole line that is not blank from `output`. Empty when there is none.
std::vector<std::string_view> take_line(std::string_view& output) {
  std::vector<std::string_view> words;
  while (words.empty()) {
    const std::size_t end = output.find('\n');
    if (end == std::string_view::npos) break;
    words = words_of(output.substr(0, end));
    output.remove_prefix(end + 1);
  }
  return words;
}

// The word that comes `distance` after `key`, or nothing.
std::string_view word_after(Words words, std::string_view key, int distance = 1) {
  const auto found = std::ranges::find(words, key);
  return words.end() - found > distance ? found[distance] : std::string_view{};
}

std::optional<Evaluation> read_score(std::string_view unit, std::string_view number) {
  const bool negative = number.starts_with('-');
  const bool has_sign = negative || number.starts_with('+');
  if (has_sign) number.remove_prefix(1);
  const auto size = parse_count(number, kMostSmall);

  if (unit == "cp" && size)
    return Evaluation{Evaluation::Type::Centipawns, negative ? -*size : *size};
  if (unit != "mate" || !(size || (has_sign && number.empty()))) return std::nullopt;
  // UCI's "mate 0" is said by a side that has been mated.
  const bool mated = negative || (!has_sign && size == 0);
  return Evaluation{mated ? Evaluation::Type::Mated : Evaluation::Type::Mate, size};
}

// Empty unless the line has an exact score for the best variation.
std::optional<SearchInfo> read_info(Words line) {
  const Words words(line.begin(), std::ranges::find(line, "string"));
  const auto has = [&](std::string_view word) { return std::ranges::contains(words, word); };
  if (has("lowerbound") || has("upperbound")) return std::nullopt;
  if (has("multipv") && parse_count(word_after(words, "multipv"), 1) != 1) return std::nullopt;

  const auto evaluation = read_score(word_after(words, "score"), word_after(words, "score", 2));
  if (!evaluation) return std::nullopt;
  return SearchInfo{parse_count(word_after(words, "depth"), kMostSmall),
                    parse_count(word_after(words, "nodes"), kMostNodes), evaluation};
}

}  // namespace

std::array<Exchange, 3> handshake_of(GameKind game) {
  const auto greeting =
      game == GameKind::Chess ? Exchange{"uci", "uciok"} : Exchange{"usi", "usiok"};
  return {Exchange{}, greeting, Exchange{"isready", "readyok"}};
}

bool answers(const Exchange& exchange, std::string_view output) {
  if (exchange.reply.empty()) return true;
  for (auto line = take_line(output); !line.empty(); line = take_line(output)) {
    if (line.front() == exchange.reply) return true;
  }
  return false;
}

std::string position_line(GameKind game, std::span<const std::string> moves,
                          const std::optional<std::string>& start) {
  std::string request = "position startpos";
  if (start) request = (game == GameKind::Chess ? "position fen " : "position sfen ") + *start;
  if (!moves.empty()) request += " moves";
  for (const std::string& move : moves) {
    request += ' ';
    request += move;
  }
  return request;
}

std::string go_line(GameKind game, Milliseconds movetime) {
  return (game == GameKind::Chess ? "go movetime " : "go btime 0 wtime 0 byoyomi ") +
         std::to_string(movetime.count());
}

std::string move_request(GameKind game, std::span<const std::string> moves, Milliseconds movetime,
                         const std::optional<std::string>& start) {
  return position_line(game, moves, start) + '\n' + go_line(game, movetime);
}

std::optional<MoveReply> read_move_reply(std::string_view output) {
  SearchInfo search;
  for (auto line = take_line(output); !line.empty(); line = take_line(output)) {
    if (line.front() == "bestmove") {
      return MoveReply{std::string(word_after(line, "bestmove")), search};
    }
    if (line.front() == "info") search = read_info(line).value_or(search);
  }
  return std::nullopt;
}

}  // namespace drydock::referee
