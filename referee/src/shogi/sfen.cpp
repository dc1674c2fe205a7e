// Reading and writing SFEN.
#include "drydock/referee/shogi.h"
#include "setup.h"

namespace drydock::referee::shogi {
namespace {

constexpr SetupFormat kSfen{"SFEN", "sfen", kStart, 3};
constexpr BySide<std::string_view> kTurnLetters{"b", "w"};

struct Supply {
  Kind kind;
  int count;
  std::string_view name;
};

constexpr int kPawnsInSet = 18;
constexpr auto kSet = std::to_array<Supply>({
    {Kind::Pawn, kPawnsInSet, "pawns"},
    {Kind::Lance, 4, "lances"},
    {Kind::Knight, 4, "knights"},
    {Kind::Silver, 4, "silvers"},
    {Kind::Gold, 4, "golds"},
    {Kind::Bishop, 2, "bishops"},
    {Kind::Rook, 2, "rooks"},
});

Parsed<> read_hands(std::string_view text, BySide<Hand>& hands) {
  if (text == "-") return {};
  while (!text.empty()) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    const int count = digits.empty() ? 1 : parse_count(digits, kPawnsInSet).value_or(0);
    if (count == 0) return flaw("a count in hand is {}, not 1 to {}", quote(digits), kPawnsInSet);
    if (text.empty()) return flaw("the count {} in hand has no piece after it", count);

    const auto piece = take_piece(text, Kind::Dragon);
    if (!piece) return std::unexpected(piece.error());
    if (piece->kind >= Kind::King) return flaw("{} cannot be in hand", symbol_of(*piece));
    auto& held = hands[piece->side][piece->kind];
    if (held != 0) return flaw("{} is listed twice in hand", symbol_of(*piece));
    held = static_cast<std::uint8_t>(count);
  }
  return {};
}

Parsed<> check_supply(const Position& position) {
  for (const auto& [kind, most, name] : kSet) {
    const auto on_board = std::ranges::count(Board::kSquares, kind, [&](Square square) {
      return unpromoted(position.board[square].kind);
    });
    const auto count = on_board + position.hands.first[kind] + position.hands.second[kind];
    if (count > most) return flaw("there are {} {}, and a set has {}", count, name, most);
  }
  return {};
}

Parsed<> check_placement(const Board& board) {
  for (const Square square : Board::kSquares) {
    const Piece piece = board[square];
    if (is_stranded(piece, square)) {
      return flaw("the {} on {} could never move", symbol_of(piece), to_text(square));
    }
    if (piece.kind == Kind::Pawn && pawns_on_file(board, square.column, piece.side) > 1) {
      return flaw("{} has two pawns on file {}", title_of(piece.side, GameKind::Shogi),
                  to_text(square).front());
    }
  }
  return {};
}

Parsed<Position> read_fields(Fields fields) {
  Position position;
  return read_board(fields[0], Kind::Dragon, position.board)
      .and_then([&] { return read_turn(fields[1], kTurnLetters, GameKind::Shogi, position); })
      .and_then([&] { return read_hands(fields[2], position.hands); })
      .and_then([&] { return check_supply(position); })
      .and_then([&] { return check_placement(position.board); })
      .and_then([&] { return read_counter(fields[3], "move number", position.move_number); })
      .transform([&] { return position; });
}

std::string write_hands(const BySide<Hand>& hands) {
  std::string text;
  for (const Side side : kSides) {
    for (const Kind kind : kHandKinds) {
      const int count = hands[side][kind];
      if (count > 1) text += std::to_string(count);
      if (count > 0) text += symbol_of({kind, side});
    }
  }
  return text.empty() ? "-" : text;
}

}  // namespace

Result<Position> parse_sfen(std::string_view text) { return parse_setup(text, kSfen, read_fields); }

std::string to_sfen(const Position& position) {
  return std::format("{} {} {} {}", write_board(position.board), kTurnLetters[position.to_move],
                     write_hands(position.hands), position.move_number);
}

}  // namespace drydock::referee::shogi
