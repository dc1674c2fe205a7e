// Holds our rulings on seeded random games against those of another implementation.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const GAMES = 2000;
const MAX_PLIES = 256;
// Exports differ little from game to game, and parsing them is slow.
const EXPORT_EVERY = 9;

export const NAME = 'a "b" \\ {c},+7776FU 1. e4';

export async function* randomGames(game, count) {
  const program = join(process.env.DRYDOCK_BUILD, 'tests', 'random_games');
  const child = spawn(program, [game, count], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    for await (const line of createInterface({ input: child.stdout })) yield JSON.parse(line);
  } finally {
    child.kill();
  }
}

// Our list is sorted, so it is the oracle's set if it is as long, rises, and is all legal.
function checkLegalMoves(oracle, { text, legal }) {
  const moves = legal === '' ? [] : legal.split(' ');
  const { count, has } = oracle.legalMoves();
  assert.equal(moves.length, count, text);
  const wrong = moves.find((move, index) => !has(move) || move <= moves[index - 1]);
  assert.equal(wrong, undefined, text);
}

function checkGame(oracle, { record, positions }) {
  assert.equal(positions.length, record.moves.length + 1);
  for (const [ply, position] of positions.entries()) {
    assert.equal(position.text, oracle.text);
    checkLegalMoves(oracle, position);
    const ending = oracle.ending() ?? (ply === MAX_PLIES ? [null, 'max_moves'] : undefined);
    const move = record.moves[ply];
    const { winner, reason } = record.result;
    assert.deepEqual(move ? undefined : [winner, reason], ending, position.text);
    if (move) assert.equal(move.notation, oracle.play(move.move), position.text);
  }
}

// `Oracle` follows one game, and `reasons` are the endings that the games must reach.
export async function compareWith(context, game, Oracle, checkExports, reasons) {
  const endings = {};
  let games = 0;
  let plies = 0;
  for await (const played of randomGames(game, GAMES)) {
    checkGame(new Oracle(), played);
    if (games++ % EXPORT_EVERY === 0) checkExports(played);
    const { result } = played.record;
    endings[result.reason] = (endings[result.reason] ?? 0) + 1;
    plies += result.plies;
  }
  context.diagnostic(`${games} games, ${plies} plies: ${JSON.stringify(endings)}`);
  assert.equal(games, GAMES);
  assert.deepEqual(Object.keys(endings).sort(), reasons.toSorted());
}
