// Calling a model: its failures, the retries, and its key.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from '../server/arena.js';
import { selfSigned } from '../support/certificates.js';
import { drydockJson } from '../support/drydock.js';
import { save, scratchPath } from '../support/scratch.js';
import { Browser, finished, gameOf, KEY, listOf, modelServer, roundWhen, SCHOLARS, stageForRounds, startRound } from './support.js';

// Each game is one call, and `one` gets that of game 1.
const ONE_MOVE = { roundOpenings: listOf(SCHOLARS) };
const isToOne = ({ path }) => path === '/v1/systemone';

/** Each of `mishaps` answers one of `one`'s calls in its place. */
async function roundWith(context, mishaps, config) {
  const left = [...mishaps];
  const [arena, server] = await stageForRounds(context, (call) => (isToOne(call) && left.length > 0 ? left.shift()(call) : call.answer()),
    { ...ONE_MOVE, ...config });
  const round = await finished(arena, await startRound(arena));
  return { arena, round, calls: server.calls.filter(isToOne), result: round.games[0].result };
}

const says = (...reply) => (call) => call.send(...reply);
const chooses = (...answer) => (call) => call.choose(...answer);
const gapsOf = (calls) => calls.slice(1).map(({ at }, index) => at - calls[index].at);

test('six failed calls are retried, after pauses that grow', async (context) => {
  const { calls, result } = await roundWith(context, [
    says(429, { detail: 'slow down' }), says(529, { detail: 'overloaded' }), says(500, { error: 'text' }), says(408, ''),
    (call) => call.response.destroy(), (call) => call.response.writeHead(200).write('{"answers":'),
  ], { roundRetryMs: 8, roundTimeoutMs: 1000 });
  assert.deepEqual([result.reason, calls.length >= 7, new Set(calls.map(({ body }) => body)).size], ['checkmate', true, 1]);
  for (const [index, gap] of gapsOf(calls.slice(0, 5)).entries()) assert.ok(gap >= 8 * 2 ** index, `pause ${index}: ${gap}`);
  assert.ok(calls.every(({ headers, body }) => Number(headers['content-length']) === body.length && !headers.authorization));
});

test('an answer that is malformed or no option is a failed call, and the seventh stops the game', async (context) => {
  const garbage = [
    says(200, '<h1>Welcome</h1>'), says(200, '['.repeat(500_000)), says(200, { answers: { move: { choice: 'Qxf7#' } } }), says(200, { answers: [] }),
    chooses('h5f7'), chooses('Qxf7'), chooses(7), chooses('a3', { a3: 1.5 }), chooses('a3', { a3: 0.5, a4: -1 }), chooses('a3', { a3: '0.5' }),
    chooses('a3', { a4: 1 }), chooses('a3', { a3: true }), chooses('a3', { a3: 1, pad: 'x'.repeat(2 ** 20) }), says(204, ''),
  ];
  for (const mishaps of [garbage.slice(0, 7), garbage.slice(7)]) {
    const { arena, round, calls, result } = await roundWith(context, mishaps);
    assert.deepEqual([calls.length, result.reason, result.stopCause, round.games[0].plies], [7, 'void', 'model_failed', 6]);
    assert.deepEqual([round.gamesStopped, (await gameOf(arena, round, 1)).counted, (await gameOf(arena, round, 2)).counted], [1, false, true]);
    assert.equal((await arena.get('/api/rounds/standings')).pairs[0].games, 1);
  }
});

test('the choice is played though another is likelier, and only options are kept', async (context) => {
  const { round } = await roundWith(context, [chooses('Qxf7#', { '<b>': 0.9, a3: 0.1, 'Qxf7#': 0.2, a4: 0.4, b3: 0.3 })]);
  assert.deepEqual(round.games[0].decisions, [{
    ply: 7, candidates: [['Qxf7#', 0.2], ['a4', 0.4], ['b3', 0.3]].map(([notation, probability]) => ({ notation, probability })),
  }, null]);
});

test('Retry-After holds every call to the model, as seconds or as a date', async (context) => {
  await Promise.all([() => '1', () => new Date(Date.now() + 2500).toUTCString()].map(async (when) => {
    const [arena, server] = await stageForRounds(context, (call) => call.send(429, {}, { 'Retry-After': when() }), { one: { callsAtOnce: 1 } });
    await roundWhen(arena, await startRound(arena, 4), ({ games }) => games.some(({ failedCalls }) => failedCalls === 1));
    await until(() => server.calls.filter(isToOne).length > 1);
    assert.ok(gapsOf(server.calls.filter(isToOne))[0] >= 1000);
    assert.match(arena.log, /status 429, and a Retry-After of \ds/);
  }));
});

test('a model keeps to its calls a minute', async (context) => {
  const [arena, server] = await stageForRounds(context, undefined, { one: { callsPerMinute: 1200 } });
  const before = performance.now();
  await startRound(arena, 16);
  await until(() => server.calls.filter(isToOne).length >= 6);
  assert.ok(server.calls.filter(isToOne)[5].at - before >= 250);
});

test('a final refusal stops the game at once, and the key is shown nowhere', async (context) => {
  const elsewhere = await modelServer(context);
  const one = { keyFile: save(`\ufeff${KEY}\r\n\r\n`, 'key'), model: 'jev-1' };
  for (const [status, headers] of [[401], [422], [307, { Location: elsewhere.url }], [429, { 'Retry-After': 86_400 }]]) {
    const { arena, round, calls, result } = await roundWith(context, [says(status, { detail: `${KEY} is wrong` }, headers)], { one });
    assert.deepEqual([result.stopCause, calls.map((call) => [call.headers.authorization, call.request.model])], ['model_failed', [[`Bearer ${KEY}`, 'jev-1']]]);
    await until(() => arena.log.includes(`the game is stopped: it answered with status ${status}`));
    const shown = [arena.log, round, await gameOf(arena, round, 1), await new Browser(arena).lobby(), await arena.get('/api/rounds/setup'),
      ...readdirSync(arena.data).filter((name) => name.startsWith('arena.db')).map((name) => readFileSync(join(arena.data, name), 'latin1'))];
    assert.doesNotMatch(JSON.stringify(shown), new RegExp(`${KEY}|127\\.0\\.0\\.1`));
  }
  assert.deepEqual(elsewhere.calls, []);
});

test('the key goes only to a server whose certificate is trusted, and is for its name', async (context) => {
  context.after(() => delete process.env.SSL_CERT_FILE);
  for (const [name, isTrusted, reason] of [['IP:127.0.0.1', false, 'void'], ['DNS:other.example', true, 'void'], ['IP:127.0.0.1', true, 'checkmate']]) {
    const { file, ...certificate } = selfSigned(name);
    const secure = await modelServer(context, undefined, certificate);
    if (isTrusted) process.env.SSL_CERT_FILE = file;
    const { result } = await roundWith(context, [], { one: { url: secure.origin, keyFile: save(KEY, 'key') } });
    assert.deepEqual([result.reason, secure.calls.length], [reason, reason === 'void' ? 0 : 1]);
  }
});

test('settings for rounds that cannot work are named before the arena opens', async () => {
  const good = { name: 'one', url: 'http://127.0.0.1:1' };
  const models = (more) => ({ roundModels: [{ ...good, ...more }] });
  for (const [config, message] of [
    [{ roundModels: good }, /a list/], [{ roundModels: [good, good] }, /one once/], [models({ name: 'a b' }), /a name/], [models({ key: KEY }), /keyFile.*not "key"/],
    [models({ url: `https://me:${KEY}@models.example` }), /no user/], [models({ url: `https://models.example/?key=${KEY}` }), /no query/],
    [models({ url: 'file:///etc/passwd' }), /http or https/], [models({ url: 7 }), /a string/], [models({ callsAtOnce: 0 }), /from 1 to 64/],
    [models({ callsPerMinute: 0.5 }), /whole number/], [models({ keyFile: KEY }), /one: Cannot read/], [models({ keyFile: save(`KEY=${KEY}`) }), /one key/],
    [models({ url: 'http://models.example', keyFile: save(KEY) }), /in the clear/], [{ ...models(), roundOpenings: scratchPath('none') }, /\.tsv files/],
    [{ ...models(), roundOpenings: listOf('e4', 'e4 e4') }, /a\.tsv", line 3/], [{ ...models(), roundOpenings: listOf('f3 e5 g4 Qh4#') }, /ends the game/],
  ]) {
    const { error } = await drydockJson(['serve', '--data', scratchPath('arena'), '--port', 0, '--config', save(JSON.stringify(config))]);
    assert.match(error.message, message);
    assert.ok(!JSON.stringify(error).includes(KEY));
  }
});
