// Fills an arena with something of everything that pages show, and leaves it paused.
import { readFileSync } from 'node:fs';
import { until } from '../server/arena.js';
import { Key, variantOf } from '../server/client.js';
import { bundled, scripted } from '../support/engines.js';

export const chessPlayer = (...moves) =>
  scripted(['uciok\n', 'readyok\n', ...moves.map((move) => `bestmove ${move}\n`)]);

/** So that whatever can move passes the gate. */
export const easeTheGate = (arena) => arena.admin('reference', 'squire-chess', chessPlayer('0000'));

export const anotherOf = (name) => variantOf(readFileSync(bundled(name)));

export async function pause(arena, reason = 'For a test') {
  await arena.admin('pause', '--reason', reason);
  await until(async () => (await arena.get('/api/status')).playing.length === 0);
}

export async function populate(arena) {
  await easeTheGate(arena);
  const key = new Key();
  await arena.register('wreck', { key, author: 'low-orbit' });
  await arena.register('sparrow', { game: 'shogi', wasm: anotherOf('starter-shogi') });
  await until(async () => (await arena.status('sparrow')).lastGame);
  await arena.register('freighter', {
    key,
    agent: 'model/1.0',
    wasm: anotherOf('sentinel-chess'),
    files: { cargo: Buffer.alloc(2 << 20) },
  });
  await until(async () => (await arena.status('freighter')).rating.rank);
  await pause(arena);
}

export const lastGameOf = async (arena, name) => (await arena.status(name)).lastGame;

/** Waits until nothing on the page is loading. */
export const settled = (page) =>
  page.waitForFunction(() => !document.querySelector('.loading') && document.querySelector('main').innerText);

export async function everyPage(arena) {
  const [chess, shogi] = await Promise.all(['freighter', 'sparrow'].map((name) => lastGameOf(arena, name)));
  return [
    '/',
    '/?game=shogi',
    '/games',
    '/fallen',
    '/join',
    '/e/freighter',
    '/e/wreck',
    '/a/low-orbit',
    `/g/${chess.id}`,
    `/g/${shogi.id}`,
  ];
}
