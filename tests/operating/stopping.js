// SIGTERM, and clients that take their time.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { serve, stage, until } from '../server/arena.js';
import { variantOf } from '../server/client.js';
import { dial, ENDLESS_GAMES, freePort, startGames, trickle } from './support.js';

function childrenOf(pid) {
  const parentOf = (id) => {
    try {
      return Number(/PPid:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]);
    } catch {
      return null;
    }
  };
  return readdirSync('/proc').filter((id) => /^\d+$/.test(id) && parentOf(id) === pid);
}

const upload = (path, length, more = '') => `POST ${path} HTTP/1.1\r\nContent-Length: ${length}\r\n${more}\r\n`;

/** Sends the head for the engine `late`. What it resolves to sends the body, and gives the reply. */
async function beginRegistering(context, arena) {
  const wasm = variantOf();
  const head = upload('/api/engines?game=chess&name=late', wasm.length, `X-Arena-Pow: ${await arena.proof()}\r\nExpect: 100-continue\r\n`);
  const socket = await dial(context, arena.url, head);
  await until(() => socket.heard.includes('100 Continue'));
  return () => (socket.write(wasm), socket.ended.then(() => socket.heard));
}

test('a stop fails readiness first, finishes a registration, and leaves no process', async (context) => {
  const monitorPort = await freePort();
  const arena = await serve(context, { ...ENDLESS_GAMES, monitorPort, unreadySeconds: 3, stopSeconds: 120 });
  await startGames(arena);
  const finishRegistering = await beginRegistering(context, arena);

  const status = arena.stop('SIGTERM');
  await until(async () => (await fetch(`${arena.url}/readyz`)).status === 503);
  const { games } = await arena.get('/api/games');
  await until(() => fetch(`${arena.url}/healthz`).then(() => false, () => true));
  const probe = async (path) => (await fetch(`http://127.0.0.1:${monitorPort}/${path}`)).status;
  assert.deepEqual([await probe('healthz'), await probe('readyz')], [200, 503]);
  const children = await until(() => {
    const found = childrenOf(arena.child.pid);
    return found.length > 0 && found;
  });

  assert.match(await finishRegistering(), /201 Created[^]*"token"/);
  assert.equal(await status, 0);
  assert.deepEqual(children.filter((id) => existsSync(`/proc/${id}`)), []);
  assert.doesNotMatch(arena.log, / error /);
  assert.ok(!existsSync(`${arena.data}/arena.db-wal`), 'the database was not closed');

  const again = await serve(context, ENDLESS_GAMES, arena.data);
  await again.status('late');
  assert.deepEqual((await again.get('/api/games?limit=200')).games.slice(-games.length), games);
});

test('a second signal skips the waits, and a registration is told to come back', { timeout: 60_000 }, async (context) => {
  const arena = await serve(context, { unreadySeconds: 3600, stopSeconds: 3600, connections: 16 });
  const finishRegistering = await beginRegistering(context, arena);
  const status = arena.stop('SIGTERM');
  await until(() => arena.log.includes('stopping'));
  arena.child.kill('SIGINT');
  await until(() => fetch(`${arena.url}/healthz`).then(() => false, () => true));
  assert.match(await finishRegistering(), /503[^]*Retry-After[^]*server_busy/);
  assert.equal(await status, 0);
});

test('neither a slow client nor a busy one holds up a stop', async (context) => {
  const arena = await serve(context, { stopSeconds: 1, slowClientSeconds: 3600, connections: 16 });
  const ask = 'GET /api/status HTTP/1.1\r\n\r\n';
  await trickle(context, arena.url, 'GET /');
  await trickle(context, arena.url, upload('/api/check', 1e6));
  const busy = await dial(context, arena.url, ask);
  busy.on('data', () => busy.write(ask));
  await until(() => busy.heard.includes('200 OK'));
  assert.equal(await arena.stop('SIGTERM'), 0);
  assert.ok(!existsSync(`${arena.data}/arena.db-wal`), 'the database was not closed');
});

test('a head or a body that trickles in is cut off, and a steady upload is not', { timeout: 60_000 }, async (context) => {
  const arena = await stage(context, { slowClientSeconds: 1 });
  const slow = await Promise.all(['GET /', 'GET /api/status HTTP/1.1\r\nX: ', upload('/api/check', 1e6)].map((text) => trickle(context, arena.url, text)));
  const [piece, pieces] = [Buffer.alloc(20_000), 15];
  const steady = await dial(context, arena.url, upload('/api/check', pieces * piece.length));
  let sent = 0;
  const timer = setInterval(() => (sent++ < pieces ? steady.write(piece) : clearInterval(timer)), 100);
  await Promise.all(slow.map(({ ended }) => ended));
  await until(() => steady.heard.endsWith('}\n') || steady.closed);
  assert.match(steady.heard, /checksLeftToday/);
  assert.doesNotMatch(steady.heard, /cut short/);
});
