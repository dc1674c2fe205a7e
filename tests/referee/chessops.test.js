import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Chess } from 'chessops/chess';
import { makeFen } from 'chessops/fen';
import { parsePgn } from 'chessops/pgn';
import { makeSanAndPlay } from 'chessops/san';
import { SquareSet } from 'chessops/squareSet';
import { parseUci } from 'chessops/util';
import { compareWith, NAME } from './random_games.js';

class Oracle {
  position = Chess.default();
  text = makeFen(this.position.toSetup());
  seen = new Map();

  legalMoves() {
    const { board, turn } = this.position;
    const targets = this.position.allDests();
    // chessops castles by moving the king onto its rook.
    const king = board.kingOf(turn);
    for (const rook of targets.get(king).intersect(board[turn])) {
      targets.set(king, targets.get(king).without(rook).with(king + (rook > king ? 2 : -2)));
    }
    const promotes = (from, to) => board.pawn.has(from) && SquareSet.backranks().has(to);
    let count = 0;
    for (const [from, squares] of targets) {
      for (const to of squares) count += promotes(from, to) ? 4 : 1;
    }
    const has = text => {
      const { from, to, promotion } = parseUci(text);
      const suffixFits = promotes(from, to) ? /[qrbn]$/.test(text) : promotion === undefined;
      return suffixFits && targets.get(from)?.has(to);
    };
    return { count, has };
  }

  // Call it once for each position.
  ending() {
    const { position } = this;
    const key = this.text.split(' ', 4).join(' ');
    this.seen.set(key, (this.seen.get(key) ?? 0) + 1);
    // Records call the side that moves first black, so chessops's loser has the winner's name.
    if (position.isCheckmate()) return [position.turn, 'checkmate'];
    if (position.isStalemate()) return [null, 'stalemate'];
    if (position.isInsufficientMaterial()) return [null, 'insufficient_material'];
    if (this.seen.get(key) === 3) return [null, 'repetition'];
    return position.halfmoves >= 100 ? [null, 'fifty_moves'] : undefined;
  }

  play(move) {
    const san = makeSanAndPlay(this.position, parseUci(move));
    this.text = makeFen(this.position.toSetup());
    return san;
  }
}

function checkPgn({ record, pgn }) {
  const games = parsePgn(pgn);
  assert.equal(games.length, 1);
  const [{ headers, moves }] = games;
  assert.equal(headers.get('White'), NAME);
  const score = { black: '1-0', white: '0-1' }[record.result.winner] ?? '1/2-1/2';
  assert.equal(headers.get('Result'), score);
  assert.deepEqual(
    [...moves.mainline()].map(({ san, comments }) => [san, comments[0]]),
    record.moves.map(({ notation }) => [notation, '-0.12/3 0.002s']),
  );
  assert.ok(pgn.split('\n').every(line => line.length < 80));
}

test('random games of chess agree with chessops', context =>
  compareWith(context, 'chess', Oracle, checkPgn, [
    'checkmate', 'stalemate', 'insufficient_material', 'repetition', 'fifty_moves', 'max_moves',
  ]));
