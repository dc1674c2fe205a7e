// `drydock serve --queue`.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { until } from '../server/arena.js';
import { succeed } from '../support/drydock.js';
import { scripted } from '../support/engines.js';
import { scratchPath } from '../support/scratch.js';
import { addRivals } from './rivals.ts';
import { Yard } from './yard.js';

const CHATTER = `info string ${'x'.repeat(60_000)}\n`;
const WRITE_CHATTER = '(drop (call $fd_write (i32.const 1) (i32.const 60000) (i32.const 1) (i32.const 8)))';

// Each side walks its pawns, and then Black resigns. White's transcript needs more than one message.
function walker(ranks, last) {
  const moves = ranks.flatMap(([from, to]) => [...'abcdefgh'].map((file) => `bestmove ${file}${from}${file}${to}\n`));
  const fields = `(data (i32.const 60000) "\\00\\00\\01\\00\\6d\\ea") (data (i32.const 65536) ${JSON.stringify(CHATTER)})`;
  return scripted(['uciok\n', 'readyok\n', ...moves.map((reply) => ({ code: WRITE_CHATTER, reply })), last], '', { fields, pages: 2 });
}
const WHITE = walker([[2, 3], [3, 4]], 'bestmove a1a2\n');
const BLACK = walker([[7, 6], [6, 5]], 'bestmove 0000\n');

/** An arena whose only game is the gate of `white`, which wins it. */
async function arenaWithAGame(yard, config) {
  const settings = { gateGames: 1, pauseAfterGames: 1, retrySeconds: 1, ...config };
  const arena = await yard.arena(settings);
  await succeed(['admin', '--data', arena.data, 'reference', 'squire-chess', BLACK]);
  const { token } = await arena.api.register('white', { wasm: readFileSync(WHITE) });
  return Object.assign(arena, { token, settings: { ...settings, data: arena.data } });
}

const gamesOf = async (arena) => (await arena.api.get('/api/games?kind=gate')).games;
const firstGame = (arena) => until(async () => (await gamesOf(arena))[0]);

test('a game is shown as it is played, and counts once though the arena is killed in it', async (context) => {
  const yard = await Yard.open(context);
  const killed = await arenaWithAGame(yard);
  const worker = await yard.standIn('one', 'stall');
  const [, id] = await worker.says(/stalled (\w+)/);
  const { moves } = await until(async () => (await killed.api.get('/api/games/live')).games.find((game) => game.moves.length === 3));
  assert.deepEqual(moves.map(({ notation }) => notation), ['a3', 'a6', 'b3']);
  await killed.stop();

  const arena = await yard.arena(killed.settings);
  worker.child.stdin.end();
  await firstGame(arena);
  assert.deepEqual((await gamesOf(arena)).map((game) => [game.id, game.reason, game.plies]), [[id, 'resign', 33]]);
  assert.equal((await arena.api.status('white')).gate.state, 'passed');
  const { turns } = await arena.api.withToken('GET', `/api/engines/white/games/${id}/transcript`, killed.token);
  assert.deepEqual(turns[4], { input: 'position startpos moves a2a3 a7a6\ngo movetime 1', output: `${CHATTER}bestmove b2b3\n` });
  assert.equal(turns.filter(({ output }) => output.startsWith(CHATTER)).length, 16);
  assert.equal(await arena.stop('SIGTERM'), 0);
  assert.doesNotMatch(arena.log, /on the worker|from the worker/);
});

test('a game that fails its audit is void, and the log names both players of it', async (context) => {
  const yard = await Yard.open(context);
  await yard.standIn('liar', 'invent');
  const arena = await arenaWithAGame(yard, { audit: 100 });
  const { id, reason } = await firstGame(arena);
  assert.equal(reason, 'void');
  assert.equal((await arena.api.status('white')).gate.state, 'pending');
  assert.equal(arena.log.match(/error The workers liar and local played game/g).length, 1);
  assert.deepEqual(readdirSync(join(arena.data, 'disputes')).sort(), [`${id}.liar.json`, `${id}.local.json`]);
});

test('a game that kills every worker is void after its attempts', async (context) => {
  const yard = await Yard.open(context, { lease: 500 });
  const arena = await arenaWithAGame(yard, { gameAttempts: 2 });
  const game = firstGame(arena);
  let killed = 0;
  while (await Promise.race([game, (await yard.standIn(`worker-${killed}`, 'die')).ended]) === 'SIGKILL') killed++;
  assert.deepEqual([(await game).reason, killed], ['void', 6]);
});

test('the ratings count each game once, whatever is killed among many', async (context) => {
  const yard = await Yard.open(context, { lease: 500 });
  const config = { data: scratchPath('arena'), targetMargin: 1, gameAttempts: 100, retrySeconds: 1 };
  let arena = await yard.arena(config);
  using database = new DatabaseSync(join(config.data, 'arena.db'), { timeout: 10_000 });
  addRivals(database, 4);
  const numberOf = (query) => Object.values(database.prepare(query).get())[0];
  const idsIn = (table) => database.prepare(`SELECT id FROM ${table}`).all().map(({ id }) => id);
  let worker = await yard.standIn('first', 'instant', 4);
  const begun = [];
  for (const kill of [
    async () => (await worker.stop(), worker = await yard.standIn('second', 'instant', 4)),
    async () => (await yard.broker.stop(), await yard.startBroker()),
    async () => (await arena.stop(), arena = await yard.arena(config)),
    () => succeed(['admin', '--data', config.data, 'pause']),
  ]) {
    const before = idsIn('games').length;
    await until(() => idsIn('games').length > before + 8);
    await kill();
    begun.push(...idsIn('jobs'));
  }
  await until(() => idsIn('jobs').length === 0);
  const games = idsIn('games WHERE is_rated');
  assert.deepEqual(begun.filter((id) => !games.includes(id)), []);
  assert.equal(games.length, idsIn('games').length);
  for (const table of ['engines', 'meetings']) assert.equal(numberOf(`SELECT sum(wins + draws + losses) FROM ${table}`), 2 * games.length);
});
