// The reference engines in whole games. A seed fixes its game, so nothing here is left to chance.
import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { DRYDOCK, succeed } from '../support/drydock.js';

const ENDINGS_ON_THE_BOARD = [
  'checkmate', 'stalemate', 'insufficient_material', 'repetition', 'fifty_moves', 'max_moves',
];

const pathOf = (name) => join(dirname(DRYDOCK), `../share/drydock/engines/${name}.wasm`);

/** The record of a game in which `first` moves first, and which neither side may forfeit. */
async function play(game, first, second, { seed = 1, movetime = 5 } = {}) {
  const record = await succeed(['play', pathOf(`${first}-${game}`), '--game', game,
    '--opponent', pathOf(`${second}-${game}`), '--seed', seed, '--movetime', movetime]);
  assert.ok(ENDINGS_ON_THE_BOARD.includes(record.result.reason), record.result.explanation);
  return record;
}

/** The wins of `engine` less its losses, over two games with each colour. */
async function lead(game, engine, opponent) {
  let total = 0;
  for (const seed of [1, 2, 3, 4]) {
    const side = seed % 2 === 1 ? 'black' : 'white';
    const players = side === 'black' ? [engine, opponent] : [opponent, engine];
    const { winner } = (await play(game, ...players, { seed })).result;
    if (winner !== null) total += winner === side ? 1 : -1;
  }
  return total;
}

for (const [game, strongest] of [['chess', 'sentinel'], ['shogi', 'warden']]) {
  test(`the ${game} sentinel beats the squire`, async () => {
    assert.ok(await lead(game, 'sentinel', 'squire') >= 3);
  });

  test(`the ${game} squire beats the starter`, async () => {
    assert.ok(await lead(game, 'squire', 'starter') > 0);
  });

  test(`${game} squires play another game for each seed`, async () => {
    const games = new Set();
    for (const seed of [1, 2, 3]) {
      const { moves } = await play(game, 'squire', 'squire', { seed });
      games.add(moves.slice(0, 20).map(({ move }) => move).join());
    }
    assert.equal(games.size, 3);
  });

  test(`the ${game} ${strongest} finishes a game at 1 ms, reporting and with no fee`, async () => {
    const { moves } = await play(game, strongest, 'sentinel', { movetime: 1 });
    for (const { depth, nodes, evaluation, docking } of moves) {
      assert.ok(depth !== null && nodes > 0 && evaluation !== null);
      assert.equal(docking, 0);
    }
  });
}
