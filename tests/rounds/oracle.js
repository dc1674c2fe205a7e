// What a request should say, worked out with chessops.
import { Chess } from 'chessops/chess';
import { makeFen } from 'chessops/fen';
import { makeSan, parseSan } from 'chessops/san';
import { makeSquare } from 'chessops/util';

const PAWNS = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };
const keyOf = (position) => makeFen(position.toSetup()).split(' ', 4).join(' ');

function after(position, move) {
  const next = position.clone();
  next.play(move);
  return next;
}

// chessops castles by moving the king onto its rook.
function legalMoves(position) {
  return [...position.allDests()].flatMap(([from, targets]) => [...targets].flatMap((to) => {
    const role = position.board.getRole(from);
    const target = position.board.get(to);
    const isCastling = target?.color === position.turn;
    const isEnPassant = role === 'pawn' && !target && from % 8 !== to % 8;
    const victim = isEnPassant ? to + (to > from ? -8 : 8) : target && !isCastling ? to : null;
    const move = { from, to, role, victim, isEnPassant, isCastling, lands: isCastling ? from + (to > from ? 2 : -2) : to };
    return role === 'pawn' && (to < 8 || to > 55) ? ['queen', 'rook', 'bishop', 'knight'].map((promotion) => ({ ...move, promotion })) : [move];
  }));
}

// Plain minimax, with nothing cut off.
function gainOn(position, square, moves = legalMoves(position)) {
  return Math.max(0, ...moves.filter(({ victim }) => victim === square).map((move) =>
    PAWNS[position.board.getRole(square)] + PAWNS[move.promotion ?? 'pawn'] - 1 - gainOn(after(position, { from: move.from, to: move.to, promotion: move.promotion }), move.to)));
}

function describe(position, { role, victim, isEnPassant, isCastling, lands, ...move }, earlier) {
  const next = after(position, move);
  const isThird = earlier.filter((key) => key === keyOf(next)).length >= 2;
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
  const position = Chess.default();
  const earlier = [keyOf(position)];
  for (const san of sans) {
    position.play(parseSan(position, san));
    earlier.push(keyOf(position));
  }
  const uciOf = ({ from, lands, promotion = '' }) => makeSquare(from) + makeSquare(lands) + promotion.replace('k', '').slice(0, 1);
  const material = (colour) => [...position.board[colour]].reduce((sum, square) => sum + PAWNS[position.board.getRole(square)], 0);
  const side = position.turn === 'white' ? 'White' : 'Black';
  const fen = makeFen(position.toSetup());
  return {
    options: legalMoves(position).sort((one, other) => (uciOf(one) < uciOf(other) ? -1 : 1))
      .map((move) => [makeSan(position, { from: move.from, to: move.to, promotion: move.promotion }), describe(position, move, earlier)]),
    ranks: fen.split(' ')[0].replace(/\d/g, (count) => '.'.repeat(count)).split('/'),
    lines: [`FEN: ${fen}`, `Material in pawns: White ${material('white')}, Black ${material('black')}.`,
      `${side} to move${position.isCheck() ? ', and in check' : ''}. You play ${side}.`],
  };
}
