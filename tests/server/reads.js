import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { test } from 'node:test';
import { times } from '../differential/random.js';
import { DAY, MINUTE, SECOND, stage, UNPACED, until } from './arena.js';
import { assertRefused, codesSeen, newAddress, variantOf } from './client.js';

async function open(arena, context, text) {
  const socket = connect(new URL(arena.url).port, '127.0.0.1').on('error', () => {});
  context.after(() => socket.destroy());
  await once(socket, 'connect');
  socket.write(text);
  return socket;
}

async function rawRefusal(arena, context, head) {
  const reply = String(await once(await open(arena, context, `${head}\r\n\r\n`), 'data'));
  const { error, checksLeftToday } = JSON.parse(reply.split('\r\n\r\n')[1]);
  assert.equal(checksLeftToday, head.startsWith('POST /api/check ') ? 50 : undefined);
  assert.ok(error.message && error.hint && error.docs);
  codesSeen.add(error.code);
  return [Number(reply.split(' ')[1]), error.code];
}

test('games are listed by engine, outcome and time, a page at a time', async (context) => {
  const arena = await stage(context, UNPACED);
  await arena.enter('hero');
  await arena.wait(MINUTE);
  const played = await arena.play(6, (_, n) => ['hero', 'sentinel-chess', null][n % 3]);
  const ids = async (query) => (await arena.get(`/api/games?${query}`)).games.map(({ id }) => played.findIndex((job) => job.id === id));
  assert.deepEqual(await ids(''), [5, 4, 3, 2, 1, 0]);
  assert.deepEqual(await ids('engine=hero&outcome=loss'), [3, 0]);
  assert.deepEqual(await ids('engine=sentinel-chess&outcome=loss'), [5, 2]);
  assert.deepEqual([await ids('game=shogi'), await ids('game=shogi&engine=hero')], [[], []]);
  const { games, next } = await arena.get('/api/games?limit=2&engine=hero');
  assert.deepEqual([games[0].result, games[0].opponent, games[0].usage.black],
    ['win', 'sentinel-chess', { moves: 20, instructions: 15_000, charged: 20_000, docking: 5000, timeMs: 0, memoryBytes: 2 << 20 }]);
  assert.deepEqual([await ids(`before=${next}&game=chess`), await ids(`since=${next}`)], [[3, 2, 1, 0], [5]]);
  for (const time of ['2030-03-01T21:01:00.003+09:00', '2030-03-01T12:01:00,003000000%2B00:00', '20300301T120100.003Z'])
    assert.deepEqual(await ids(`since=${time}`), [5, 4], time);
  for (const query of ['since=yesterday', 'outcome=win', 'engine=hero&outcome=lost', 'limit=0', 'kind=x'])
    assertRefused(await arena.call('GET', `/api/games?${query}`), 400, 'bad_request');
  assertRefused(await arena.call('GET', '/api/games?engine=nobody'), 404, 'not_found');
  assertRefused(await arena.call('GET', '/api/leaderboard?game=go'), 400, 'invalid_game');
  assert.deepEqual((await arena.get('/api/engines/hero/profile')).efficiency,
    { unitsPerMove: 1000, dockingUnitsPerMove: 250, dockingShare: 0.25, peakMiB: 2 });
  const page = await arena.get('/api/engines?game=chess&limit=2');
  const rest = await arena.get(`/api/engines?game=chess&before=${page.next}`);
  assert.deepEqual([...page.engines, ...rest.engines].map(({ name }) => name), ['hero', 'sentinel-chess', 'squire-chess']);
});

test('only an engine\'s owner reads what it wrote, for 30 days', async (context) => {
  const arena = await stage(context);
  const { token } = await arena.register('talker');
  const other = await arena.register('listener');
  const [{ id }] = await arena.play(1, () => 'talker');
  assert.doesNotMatch(JSON.stringify(await arena.get(`/api/games/${id}/record`)), /secret|info string/);
  const read = (name, key) => arena.withToken('GET', `/api/engines/${name}/games/${id}/transcript`, key);
  const transcript = await read('talker', token);
  assert.deepEqual(transcript.turns, times(20, () => ({ input: 'go', output: 'info string talkerÿ\n' })));
  assert.equal(transcript.headers.get('Cache-Control'), 'no-store');
  assertRefused(await read('talker', other.token), 403, 'bad_token');
  assertRefused(await read('listener', other.token), 404, 'not_found');
  await arena.wait(30 * DAY - 1);
  assert.equal((await read('talker', token)).http, 200);
  await arena.wait(1);
  assertRefused(await read('talker', token), 410, 'transcript_expired');

  await arena.admin('remove', 'talker', '--hide-name');
  for (const path of [`games/${id}/record`, 'engines', 'games?kind=gate', 'status'])
    assert.doesNotMatch(JSON.stringify(await arena.get(`/api/${path}`)), /talker/);
  assertRefused(await arena.apply('talker'), 409, 'name_taken');
});

test('the leaderboard has the top 50 and the reference engines, and the full one has all', async (context) => {
  const arena = await stage(context, { ...UNPACED, gateGames: 1, registrationsPerDay: null });
  for (let n = 0; n < 52; n++) await arena.register(`engine-${n}`);
  await arena.play(150, ({ black, white }) => black.startsWith('engine') ? black : white);
  const [top, full] = [await arena.get('/api/leaderboard'), await arena.get('/api/leaderboard/full')];
  assert.deepEqual([top.counts, full.overall.length], [{ overall: 53 }, 54]);
  assert.deepEqual(top.overall, full.overall.filter(({ reference }, n) => n < 50 || reference));
});

test('reads are cached, and a source may miss the cache 60 times a minute', async (context) => {
  const arena = await stage(context);
  const from = newAddress();
  const ages = { 'leaderboard': 60, 'engines/squire-chess/status': 15, 'engines/squire-chess/profile': 60, 'engines/squire-chess/history': 300 };
  for (const [path, age] of Object.entries(ages))
    assert.equal((await arena.get(`/api/${path}`, { from })).headers.get('Cache-Control'), `public, max-age=${age}`);
  for (let n = 3; n < 60; n++) assertRefused(await arena.call('GET', `/api/games/${n}/record`, { from }), 404, 'not_found');
  assertRefused(await arena.call('GET', '/api/engines', { from }), 429, 'rate_limited', MINUTE);
  await arena.admin('pause');
  assert.equal((await arena.get('/api/engines/squire-chess/status', { from })).official.paused, true);
  await arena.wait(15 * SECOND);
  assertRefused(await arena.call('GET', '/api/engines/squire-chess/status', { from }), 429, 'rate_limited');
  await arena.get('/api/leaderboard?game=shogi&junk=1', { from });
});

test('malformed requests get the same form of failure, and a large body is refused unread', async (context) => {
  const arena = await stage(context);
  const post = (headers) => rawRefusal(arena, context, `POST /api/check HTTP/1.1\r\n${headers}`);
  assert.deepEqual(await post('Content-Length: 13000000'), [413, 'body_too_large']);
  assert.deepEqual(await post(`Content-Length: ${'9'.repeat(30)}\r\nExpect: 100-continue`), [413, 'body_too_large']);
  assert.deepEqual(await post('Transfer-Encoding: chunked'), [411, 'length_required']);
  assert.deepEqual(await post('Host: x'), [411, 'length_required']);
  assert.deepEqual(await post('Content-Length: 9\r\nContent-Encoding: zstd'), [400, 'bad_request']);
  assert.deepEqual(await rawRefusal(arena, context, 'nonsense'), [400, 'bad_request']);
  assert.deepEqual(await rawRefusal(arena, context, `GET /${'a'.repeat(9000)} HTTP/1.1`), [414, 'bad_request']);
  const headers = { 'Content-Type': 'multipart/form-data; boundary=x' };
  assertRefused(await arena.call('POST', '/api/check', { headers, body: variantOf() }), 400, 'bad_request');
  assertRefused(await arena.call('PUT', '/api/check'), 405, 'method_not_allowed');
  for (const path of ['/api/nothing', '/api/engines/%ff%00/status', '/blobs/x', '/api/engines/squire-chess/wasm'])
    assertRefused(await arena.call('GET', path), 404, 'not_found');
});

test('200 idle or slow connections stall nobody, and uploads cannot fill memory', async (context) => {
  const arena = await stage(context, { connections: 512 });
  const upload = () => `POST /api/check HTTP/1.1\r\nX-Forwarded-For: ${newAddress()}\r\nContent-Length: 12000000\r\n\r\n`;
  const stalled = await Promise.all(times(200, (n) => open(arena, context, ['', 'GET /api/sta', upload()][n % 3])));
  let answered = 0;
  for (const socket of stalled) socket.on('data', () => answered++).on('close', () => answered++);
  await arena.register('unhindered');
  await arena.get('/api/leaderboard');
  assert.equal(answered, 0, 'the others were served only once these had timed out');

  const almostAll = Buffer.alloc(11_990_000);
  const uploads = await Promise.all(times(24, () => open(arena, context, upload())));
  let replies = '';
  for (const socket of uploads) socket.on('data', (text) => (replies += text)).write(almostAll);
  await until(() => replies.includes('server_busy'));
  codesSeen.add('server_busy');
});
