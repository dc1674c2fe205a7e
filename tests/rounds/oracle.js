// What a request should say, worked out with chessops.
import { Chess, equalsIgnoreMoves as isSame } from 'chessops/chess';
import { makeFen } from 'chessops/fen';
import { makeSan, parseSan } from 'chessops/san';
import { SquareSet } from 'chessops/squareSet';
import { makeSquare } from 'chessops/util';

const PAWNS = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };

function after(position, move) {
  const next = position.clone();
  next.play(move);
  return next;
}

// Those to the squares of `within`. chessops castles by moving the king onto its rook.
function legalMoves(position, within = SquareSet.full()) {
  const moves = [];
  for (const [from, targets] of position.allDests()) {
    for (const to of targets.intersect(within)) {
      const role = position.board.getRole(from);
      const isCastling = position.board[position.turn].has(to);
      const isEnPassant = role === 'pawn' && to === position.epSquare;
      const victim = isEnPassant ? to + (to > from ? -8 : 8) : position.board.has(to) && !isCastling ? to : null;
      const lands = isCastling ? from + (to > from ? 2 : -2) : to;
      for (const promotion of role === 'pawn' && (to < 8 || to > 55) ? ['queen', 'rook', 'bishop', 'knight'] : [undefined])
        moves.push({ move: { from, to, promotion }, role, victim, isEnPassant, isCastling, lands });
    }
  }
  return moves;
}

// Plain minimax, with nothing cut off.
function gainOn(position, square, moves = legalMoves(position, SquareSet.fromSquare(square))) {
  return Math.max(0, ...moves.filter(({ victim }) => victim === square).map(({ move }) =>
    PAWNS[position.board.getRole(square)] + PAWNS[move.promotion ?? 'pawn'] - 1 - gainOn(after(position, move), move.to)));
}

function describe(position, { move, role, victim, isEnPassant, isCastling, lands }, earlier) {
  const next = after(position, move);
  const isThird = earlier.filter((then) => isSame(then, next)).length >= 2;
  const isOver = next.isEnd() || isThird || next.halfmoves >= 100;
  const replies = legalMoves(next);
  const loose = [...next.board[position.turn]].filter((square) => !isOver && gainOn(next, square, replies) > 0)
    .sort((one, other) => (one ^ 56) - (other ^ 56)).map((square) => `${next.board.getRole(square)} on ${makeSquare(square)}`);
  return [
    `Moves the ${role} from ${makeSquare(move.from)} to ${makeSquare(lands)}.`,
    isCastling && `Castles ${lands > move.from ? 'king' : 'queen'}side.`,
    victim !== null && `Captures a ${position.board.getRole(victim)}${isEnPassant ? ' en passant' : ''}.`,
    move.promotion && `Promotes to a ${move.promotion}.`,
    next.isCheckmate() ? 'Gives checkmate and wins.' : next.isCheck() && 'Gives check.',
    next.isStalemate() && 'Gives stalemate: a draw.',
    isThird && 'Repeats a position for the third time: a draw.',
    loose.length > 0 && `Afterwards the opponent could win: ${loose.join(', ')}.`,
  ].filter(Boolean).join(' ');
}

/** After the moves `sans` from the standard start. The options are in their order. */
export function expectedAfter(sans) {
  const earlier = [Chess.default()];
  for (const san of sans) earlier.push(after(earlier.at(-1), parseSan(earlier.at(-1), san)));
  const position = earlier.at(-1);
  const uciOf = ({ move: { from, promotion = '' }, lands }) => makeSquare(from) + makeSquare(lands) + promotion.replace('k', '').slice(0, 1);
  const material = (colour) => [...position.board[colour]].reduce((sum, square) => sum + PAWNS[position.board.getRole(square)], 0);
  const side = position.turn === 'white' ? 'White' : 'Black';
  const fen = makeFen(position.toSetup());
  return {
    options: legalMoves(position).sort((one, other) => (uciOf(one) < uciOf(other) ? -1 : 1))
      .map((legal) => [makeSan(position, legal.move), describe(position, legal, earlier)]),
    ranks: fen.split(' ')[0].replace(/\d/g, (count) => '.'.repeat(count)).split('/'),
    lines: [`FEN: ${fen}`, `Material in pawns: White ${material('white')}, Black ${material('black')}.`,
      `${side} to move${position.isCheck() ? ', and in check' : ''}. You play ${side}.`],
  };
}
