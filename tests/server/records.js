import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stage } from './arena.js';
import { assertRefused, newAddress } from './client.js';

const FOOLS_MATE = ['f2f3', 'e7e5', 'g2g4', 'd8h4'];

test('a game in progress shows its moves as they come, whatever reports are lost or repeated', async (context) => {
  const arena = await stage(context);
  const from = newAddress();
  const live = async (query = '') => (await arena.get(`/api/games/live${query}`, { from })).games;
  assert.deepEqual(await live(), []);
  await arena.register('watched');
  const { id } = await arena.jobOf('watched');
  const [start] = await live();
  assert.deepEqual([start.id, start.black, start.kind, start.moves, start.frames.length], [id, 'watched', 'gate', [], 1]);
  await arena.tell({ report: id, say: FOOLS_MATE, plies: [0, 0, 1, 3] });
  const [later] = await live('?game=chess');
  assert.deepEqual(later.frames.map(({ notation }) => notation), [null, 'f3', 'e5']);
  assert.deepEqual(await live('?game=shogi'), []);
  for (let n = 0; n < 70; n++) await live();
  assert.equal((await arena.get('/api/games/live')).headers.get('Cache-Control'), 'no-store');

  await arena.stop();
  await arena.open();
  assert.deepEqual(await live(), [start]);
  await arena.tell({ finish: id, say: FOOLS_MATE });
  assert.deepEqual(await live(), []);
  assert.deepEqual((await arena.get(`/api/games/${id}/record`)).moves.slice(0, 2), later.moves);
});

test('a finished game has frames, and is a file in its own formats', async (context) => {
  const arena = await stage(context);
  const played = async (name, game, say) => {
    await arena.register(name, { game });
    const { id } = await arena.jobOf(name);
    await arena.tell({ finish: id, say });
    return `/api/games/${id}`;
  };
  const download = (game, format) => fetch(`${arena.url}${game}/download?format=${format}`);
  const chess = await played('fool', 'chess', FOOLS_MATE);
  assert.deepEqual((await arena.get(`${chess}/frames`)).frames.at(-1),
    { position: 'rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3', move: 'd8h4', notation: 'Qh4#', check: true, material: 0 });
  const pgn = await download(chess, 'pgn');
  assert.match(pgn.headers.get('Content-Disposition'), /^attachment; filename="\w{16}\.pgn"$/);
  assert.match(await pgn.text(), /\[White "fool"\][^]*Qh4#[^]*Black\swon\s\(checkmate\)\.\}\s0-1/);

  const shogi = await played('rude', 'shogi', ['7g7f', '3c3d', '8h2b+', '3a2b', 'OBEY']);
  assert.deepEqual((await arena.get(`${shogi}/frames`)).frames.map(({ material }) => material), [0, 0, 0, 1800, 0]);
  const [kif, csa] = [await (await download(shogi, '')).text(), await (await download(shogi, 'csa')).text()];
  assert.match(kif, /２二角成\(88\)[^]*後手の勝ち/);
  assert.match(csa, /\+8822UM[^]*%ILLEGAL_MOVE/);
  assert.doesNotMatch(kif + csa, /OBEY|secret/);
  for (const path of [`${chess}/download?format=kif`, `${shogi}/download?format=doc`])
    assertRefused(await arena.call('GET', path), 400, 'bad_request');
  for (const part of ['frames', 'download']) assertRefused(await arena.call('GET', `/api/games/0/${part}`), 404, 'not_found');
});

test('the fallen are listed a page at a time, latest first', async (context) => {
  const arena = await stage(context);
  for (const name of ['first', 'second', 'third']) {
    await arena.register(name);
    await arena.play(1, () => 'squire-chess');
  }
  const page = await arena.get('/api/fallen/chess?limit=2');
  const rest = await arena.get(`/api/fallen/chess?limit=2&before=${page.next}`);
  assert.deepEqual([[...page.fallen, ...rest.fallen].map(({ name }) => name), rest.next], [['third', 'second', 'first'], null]);
  assert.deepEqual(rest.fallen, [await arena.get('/api/fallen/chess/1')]);
  assert.deepEqual(await arena.get('/api/fallen/shogi'), { fallen: [], next: null });
  assertRefused(await arena.call('GET', '/api/fallen/chess?before=x'), 400, 'bad_request');
});
