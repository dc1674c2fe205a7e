// Reading and writing FEN.
#include "chess/special_moves.h"
#include "drydock/referee/chess.h"
#include "movement.h"
#include "setup.h"

namespace drydock::referee::chess {
namespace {

constexpr SetupFormat kFen{"FEN", "fen", kStart, 4};
constexpr BySide<std::string_view> kTurnLetters{"w", "b"};

Parsed<> check_material(const Board& board) {
  for (const Square square : Board::kSquares) {
    if (board[square].kind == Kind::Pawn && (square.row == 0 || square.row == 7)) {
      return flaw("the pawn on {} is on the first or last rank", to_text(square));
    }
  }
  for (const Side side : kSides) {
    const auto beyond = [&](Kind kind, int usual) {
      return std::max(0, count_of(board, {kind, side}) - usual);
    };
    const int pawns = beyond(Kind::Pawn, 0) + beyond(Kind::Knight, 2) + beyond(Kind::Bishop, 2) +
                      beyond(Kind::Rook, 2) + beyond(Kind::Queen, 1);
    if (pawns > 8) {
      return flaw("{} has {} pawns and promoted pieces, and a side starts with 8 pawns",
                  title_of(side, GameKind::Chess), pawns);
    }
  }
  return {};
}

Parsed<> read_castling(std::string_view text, Position& position) {
  if (text == "-") return {};
  std::size_t understood = 0;
  for (const Side side : kSides) {
    for (const Wing& wing : kWings) {
      if (!text.contains(wing.fen_letter[side])) continue;
      if (!stands_ready(position.board, wing, side)) {
        return flaw("the castling right {} needs the king on {} and a rook on {}",
                    wing.fen_letter[side], to_text(king_home(side)),
                    to_text(rook_home(wing, side)));
      }
      position.castling[side].*wing.right = true;
      ++understood;
    }
  }
  if (understood == text.size()) return {};
  return flaw("the castling rights are {}, not - or some of KQkq", quote(text));
}

Parsed<> read_en_passant(std::string_view text, Position& position) {
  if (text == "-") return {};
  const auto target = parse_square(text);
  if (!target) return flaw("the en passant square is {}, not - or a square", quote(text));
  const Board& board = position.board;
  const Side mover = opponent_of(position.to_move);
  if (Board::rows_ahead(*target, mover) != 5 || board[*target] ||
      board[ahead_of(*target, position.to_move)] ||
      board[ahead_of(*target, mover)] != Piece{Kind::Pawn, mover}) {
    return flaw("no pawn has just passed the en passant square {}", text);
  }
  offer_en_passant(position, *target);
  return {};
}

Parsed<Position> read_fields(Fields fields) {
  Position position;
  return read_board(fields[0], Kind::King, position.board)
      .and_then([&] { return read_turn(fields[1], kTurnLetters, GameKind::Chess, position); })
      .and_then([&] { return check_material(position.board); })
      .and_then([&] { return read_castling(fields[2], position); })
      .and_then([&] { return read_en_passant(fields[3], position); })
      .and_then([&] { return read_counter(fields[4], "halfmove clock", position.quiet_plies); })
      .and_then([&] { return read_counter(fields[5], "move number", position.move_number); })
      .transform([&] { return position; });
}

std::string write_castling(const Position& position) {
  std::string text;
  for (const Side side : kSides) {
    for (const Wing& wing : kWings) {
      if (position.castling[side].*wing.right) text += wing.fen_letter[side];
    }
  }
  return text.empty() ? "-" : text;
}

}  // namespace

Result<Position> parse_fen(std::string_view text) { return parse_setup(text, kFen, read_fields); }

std::string to_fen(const Position& position) {
  return std::format("{} {} {} {} {} {}", write_board(position.board),
                     kTurnLetters[position.to_move], write_castling(position),
                     position.en_passant ? to_text(*position.en_passant) : "-",
                     position.quiet_plies, position.move_number);
}

}  // namespace drydock::referee::chess
