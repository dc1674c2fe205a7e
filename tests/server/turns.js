// The queue of moves that people wait for.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { bundled, READ, scripted } from '../support/engines.js';
import { MINUTE, SECOND, serve, until } from './arena.js';
import { assertRefused, newAddress, sha256 } from './client.js';
import { askToPlay, OPEN, stageForPeople, Visitor } from './visitor.js';

test('networks take turns, the queue has an end, and official games go on beside it', async (context) => {
  const arena = await stageForPeople(context, { visitorQueue: 5 });
  await arena.register('entrant');
  const [from, patient] = [newAddress(), await Visitor.start(arena)];
  const queue = [];
  for (const source of [from, from, from, from, newAddress()]) queue.push(await Visitor.start(arena, { from: source, side: 'white' }));
  const places = () => Promise.all(queue.map(async (visitor) => {
    const { waiting } = await visitor.read();
    return waiting?.stage === 'queued' ? waiting.ahead : waiting?.stage;
  }));
  assert.deepEqual(await places(), ['thinking', 0, 2, 3, 1]);
  assertRefused(await askToPlay(arena), 503, 'server_busy', 3 * SECOND);
  assertRefused(await patient.move('e2e4'), 503, 'server_busy');
  assert.deepEqual((await patient.read()).moves, []);
  assert.equal((await arena.play(3, () => 'entrant')).length, 3);

  await queue[1].resign();
  await queue[0].resign();
  assert.deepEqual((await queue[0].hear('e2e4')).moves, []);
  assert.deepEqual(await places(), [undefined, undefined, 0, 1, 'thinking']);
  assert.deepEqual((await patient.move('e2e4')).waiting, { stage: 'queued', ahead: 1 });
});

test('a game has a limit on requests of its own', async (context) => {
  const arena = await stageForPeople(context, { visitorRequestsPerMinute: 30, uncachedReadsPerMinute: 1 });
  const visitor = await Visitor.start(arena);
  for (let n = 0; n < 30; n++) assert.equal((await visitor.move('e2e4', 0)).http, 200);
  assertRefused(await visitor.read(), 429, 'rate_limited', MINUTE);
  await arena.wait(MINUTE);
  assert.equal((await visitor.read()).http, 200);
});

test('a move that fails is tried three times, and one whose engine must be compiled lets others by', async (context) => {
  const arena = await stageForPeople(context);
  const fail = async (visitor, error) => arena.tell({ finish: (await visitor.turn()).id, reason: 'void', error });
  const unlucky = await Visitor.start(arena, { side: 'white' });
  for (let n = 0; n < 2; n++) await fail(unlucky, 'sandbox_failed');
  await unlucky.play('e2e4 e7e5');
  for (let n = 0; n < 3; n++) await fail(unlucky, 'sandbox_failed');
  assert.equal((await unlucky.read()).result.voidCause, 'arena_failed');

  await arena.tell({ hold: sha256(readFileSync(bundled('squire-chess'))) });
  const early = await Visitor.start(arena, { engine: 'squire-chess', side: 'white' });
  await fail(early, 'not_built');
  assert.equal((await early.read()).waiting.stage, 'compiling');
  await (await Visitor.start(arena, { side: 'white' })).play('d2d4');
  await arena.tell({ finishBuild: true });
  assert.equal((await early.hear('c2c4')).moves.length, 1);
});

test('real engines start afresh for each move, while the only worker is busy and after their builds are lost', async (context) => {
  const config = { ...OPEN, workers: 1, moveTimeMs: 60_000 };
  let arena = await serve(context, config);
  // Only an engine that lived on would give its second answer.
  await arena.admin('reference', 'sentinel-chess', scripted(['uciok\n', 'readyok\n', 'info score cp 7\nbestmove e7e5\n', 'bestmove d7d5\n']));
  await arena.register('endless', { wasm: readFileSync(scripted(['uciok\n', 'readyok\n'], `${READ} (loop (br 0))`)) });
  const { id } = await until(async () => (await arena.get('/api/status')).playing[0]);
  const visitor = await Visitor.start(arena);
  const answerTo = async (move) => {
    await visitor.move(move);
    return until(async () => !(await visitor.wait()).waiting && visitor.state);
  };
  assert.deepEqual((await answerTo('e2e4')).moves[1].evaluation, { type: 'cp', value: 7 });
  assert.equal((await arena.get('/api/status')).playing[0].id, id);

  assert.equal(await arena.stop('SIGTERM'), 0);
  rmSync(join(arena.data, 'builds'), { recursive: true });
  visitor.arena = arena = await serve(context, config, arena.data);
  const { winner, reason } = (await answerTo('g1f3')).result;
  assert.deepEqual([winner, reason], ['black', 'illegal_move']);
});
