import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as csa from 'shogiops/notation/csa';
import * as kif from 'shogiops/notation/kif';
import { initialSfen, makeSfen, parseSfen } from 'shogiops/sfen';
import { makeUsi, opposite, parseUsi } from 'shogiops/util';
import { fullSquareSet, pieceCanPromote, pieceForcePromote } from 'shogiops/variant/util';
import { compareWith, NAME } from './random_games.js';

const START = initialSfen('standard');
const RECORD_NAMES = { sente: 'black', gote: 'white' };
const canPromote = pieceCanPromote('standard');
const mustPromote = pieceForcePromote('standard');

// Millions of moves are read and counted, and shogiops's own parser and iterator are slow at that.
const SQUARES = [...fullSquareSet('standard')];
const parsed = new Map();
function parseOnce(text) {
  let key = text.length;
  for (let index = 0; index < 4; index++) key = key * 100 + text.charCodeAt(index);
  return parsed.get(key) ?? parsed.set(key, parseUsi(text)).get(key);
}

class Oracle {
  position = parseSfen('standard', START).unwrap();
  text = START;
  history = [];
  lastTarget = undefined;

  legalMoves() {
    const { board } = this.position;
    const context = this.position.ctx();
    const moves = this.position.allMoveDests(context);
    const drops = new Map();
    for (const [name, squares] of this.position.allDropDests(context)) {
      drops.set(name.split(' ')[1], squares);
    }
    const pieces = [];
    let count = 0;
    for (const squares of drops.values()) count += squares.size();
    for (const [from, squares] of moves) {
      const piece = pieces[from] = board.get(from);
      for (const to of SQUARES) {
        if (squares.has(to)) count += canPromote(piece, from, to) + !mustPromote(piece, to);
      }
    }
    this.hasMove = count > 0;
    this.inCheck = context.checkers.nonEmpty();
    const has = text => {
      const { role, from, to, promotion } = parseOnce(text);
      if (role) return drops.get(role)?.has(to);
      if (!moves.get(from)?.has(to)) return false;
      return promotion ? canPromote(pieces[from], from, to) : !mustPromote(pieces[from], to);
    };
    return { count, has };
  }

  // Call it once for each position, after `legalMoves`. shogiops keeps no history of its own.
  ending() {
    const { turn } = this.position;
    if (!this.hasMove) return [RECORD_NAMES[opposite(turn)], 'checkmate'];
    const key = this.text.slice(0, this.text.lastIndexOf(' '));
    this.history.push({ key, turn, inCheck: this.inCheck });
    const same = this.history.filter(earlier => earlier.key === key);
    if (same.length < 4) return undefined;
    const span = this.history.slice(this.history.indexOf(same[0]));
    const hounded = ['sente', 'gote'].find(side =>
      span.every(visit => visit.turn !== side || visit.inCheck));
    return hounded ? [RECORD_NAMES[hounded], 'perpetual_check'] : [null, 'repetition'];
  }

  play(text) {
    const move = parseOnce(text);
    const notation = kif.makeKifMoveOrDrop(this.position, move, this.lastTarget);
    this.position.play(move);
    this.lastTarget = move.to;
    this.text = makeSfen(this.position);
    return notation;
  }
}

function checkKifAndCsa(game) {
  const moves = game.record.moves.map(({ move }) => move);

  assert.equal(makeSfen(kif.parseKifHeader(game.kif).unwrap()), START);
  assert.equal(new Map(kif.parseTags(game.kif)).get('先手'), NAME);
  const numbered = kif.normalizedKifLines(game.kif).filter(line => /^\d+ /.test(line));
  assert.equal(numbered.length, moves.length + 1);
  assert.deepEqual(kif.parseKifMovesOrDrops(numbered).map(makeUsi), moves);

  const start = csa.parseCsaHeader(game.csa).unwrap();
  assert.equal(makeSfen(start), START);
  const signed = csa.normalizedCsaLines(game.csa).filter(line => /^[+-]\d/.test(line));
  assert.deepEqual(csa.parseCsaMovesOrDrops(start, signed).map(makeUsi), moves);
}

test('random games of shogi agree with shogiops', context =>
  compareWith(context, 'shogi', Oracle, checkKifAndCsa, [
    'checkmate', 'repetition', 'perpetual_check', 'max_moves',
  ]));
