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

// Removes whole lines from `text` up to the first that starts with `word`, and returns that one.
std::optional<std::string_view> take_line_with(std::string_view word, std::string_view& text) {
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(end + 1);
    if (first_word(line) == word) return line;
  }
  return std::nullopt;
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
  return exchange.reply.empty() || take_line_with(exchange.reply, output);
}

std::string position_line(GameKind game, std::span<const std::string> moves,
                          const std::optional<std::string>& start) {
  std::string request = "position startpos";
  if (start) request = (game == GameKind::Chess ? "position fen " : "position sfen ") + *start;
  constexpr std::size_t kLongestMove = 6;
  constexpr std::size_t kRoomForGo = 64;
  request.reserve(request.size() + kLongestMove * moves.size() + kRoomForGo);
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
  std::string_view rest = output;
  const auto answer = take_line_with("bestmove", rest);
  if (!answer) return std::nullopt;
  MoveReply reply{std::string(word_after(words_of(*answer), "bestmove")), {}};

  // Only the last score counts, and engines print many.
  for (rest = output.substr(0, output.size() - rest.size() - 1); !rest.empty();) {
    const std::size_t start = rest.rfind('\n') + 1;
    const std::string_view line = rest.substr(start);
    rest = rest.substr(0, std::max(start, 1UZ) - 1);
    if (const auto search = first_word(line) == "info" ? read_info(words_of(line)) : std::nullopt) {
      reply.search = *search;
      break;
    }
  }
  return reply;
}

}  // namespace drydock::referee
