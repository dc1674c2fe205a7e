import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { times } from '../differential/random.js';
import { DRYDOCK } from '../support/drydock.js';
import { bundled } from '../support/engines.js';
import { DAY, HOUR, MINUTE, SECOND, stage } from './arena.js';
import { assertRefused, bodyOf, Key, newAddress, sha256, solve, variantOf } from './client.js';

const check = (arena, body, from) => arena.call('POST', '/api/check', { body, from });
const everythingStored = ({ data }) => readdirSync(data).filter((name) => name.startsWith('arena.db'))
  .map((name) => readFileSync(join(data, name), 'latin1')).join('');

test('a check takes a raw or a multipart body, and saves nothing', async (context) => {
  const arena = await stage(context);
  const [wasm, from] = [variantOf(), newAddress()];
  assert.deepEqual(await check(arena, wasm, from), { ok: true, rawSha256: sha256(wasm), files: [], checksLeftToday: 49 });
  const { files } = await check(arena, bodyOf({ wasm, files: { 'eval/nn.bin': 'net', license: 'a file' } }), from);
  assert.deepEqual(files.map(Object.values), [['eval/nn.bin', 3, sha256('net')], ['license', 6, sha256('a file')]]);

  const refused = await check(arena, 'not wasm', from);
  assertRefused(refused, 400, 'rejected_invalid');
  assert.equal(refused.checksLeftToday, 47);
  assertRefused(await check(arena, bodyOf({ wasm, files: { '../x': '' } })), 400, 'rejected_files');
  assertRefused(await check(arena, bodyOf({ wasm, files: Object.fromEntries(times(50, (n) => [n, ''])) })), 400, 'rejected_files');
  assertRefused(await check(arena, Buffer.alloc((4 << 20) + 1)), 400, 'rejected_too_large');
  assertRefused(await check(arena, ''), 400, 'wasm_required');
  assert.ok(!readdirSync(join(arena.data, 'blobs')).includes(sha256(wasm)));
});

test('checks run out for a network and for the arena, until the next UTC day', async (context) => {
  const arena = await stage(context, { networkChecksPerDay: 2, checksPerDay: 12 });
  const wasm = variantOf();
  for (const from of ['10.0.0.1', '::ffff:10.0.0.1']) assert.ok((await check(arena, wasm, from)).ok);
  assertRefused(await check(arena, wasm, '10.0.0.1'), 429, 'check_client_limit', 12 * HOUR);
  for (let n = 2; n < 12; n++) assert.ok((await check(arena, wasm, `10.0.0.${n}`)).ok);
  assertRefused(await check(arena, wasm), 503, 'check_daily_limit', 12 * HOUR);
  assert.deepEqual((await arena.get('/api/status')).checks, { exhausted: true, lines: 11, topTenShare: 92 });
  await arena.register('still-open');
  await arena.wait(12 * HOUR - 1);
  assertRefused(await check(arena, wasm), 503, 'check_daily_limit', SECOND);
  await arena.wait(1);
  assert.equal((await check(arena, wasm, '10.0.0.1')).checksLeftToday, 1);
});

test('a source is an IPv4 address or an IPv6 /48, with 20 requests in any minute', async (context) => {
  const arena = await stage(context);
  const wasm = variantOf();
  for (let n = 0; n < 20; n++, await arena.wait(SECOND)) assert.ok((await check(arena, wasm, `2001:db9:1:${n}::1`)).ok);
  // What a client writes ahead of the proxy's own entry is not believed.
  const refusal = await check(arena, wasm, '10.9.9.9, [2001:db9:1:ffff::2]:443, 127.0.0.2');
  assertRefused(refusal, 429, 'rate_limited', 40 * SECOND);
  assert.equal(refusal.checksLeftToday, 30);
  assertRefused(await arena.apply('same-bucket', { from: '2001:db9:1::' }), 429, 'rate_limited');
  assert.ok((await check(arena, wasm, '2001:db9:2::1')).ok);
  await arena.wait(40 * SECOND);
  assert.ok((await check(arena, wasm, '2001:db9:1::1')).ok);
});

test('a forwarded address counts only from a configured proxy', async (context) => {
  const arena = await stage(context, { trustedProxies: ['10.0.0.0/8'] });
  await arena.register('first');
  assertRefused(await arena.apply('second'), 429, 'register_interval', HOUR);
});

test('a bad name, bad terms or a limit does not spend the proof', async (context) => {
  const arena = await stage(context, { bannedWords: ['Rude'] });
  await arena.register('taken', { from: '10.0.0.1' });
  const pow = await arena.proof();
  const open = (contact) => ({ texts: { license: 'MIT', contact } });
  const cases = [
    [400, 'invalid_game', 'ok', { game: 'go' }], [400, 'invalid_game', 'ok', { game: '' }],
    ...['', 'a', '-ab', 'Ab', 'a b', 'ab\n', 'a'.repeat(33), 'é1'].map((name) => [400, 'invalid_name', name]),
    ...['sentinel-chess', 'warden-chess', 'tiny-x', 'my-tinyai', 'so-rude2'].map((name) => [400, 'name_not_allowed', name]),
    [409, 'name_taken', 'taken'],
    ...['two words', '.dot', 'a'.repeat(41)].map((agent) => [400, 'invalid_agent', 'ok', { agent }]),
    [400, 'invalid_license', 'ok', { license: 'GPL-3.0' }],
    [400, 'contact_in_query', 'ok', { license: 'MIT', contact: 'a@example.org' }],
    [400, 'contact_required', 'ok', { license: 'MIT' }],
    [400, 'contact_needs_license', 'ok', { texts: { contact: 'a@example.org' } }],
    ...['nobody', 'a@b', 'a b@example.org', 'http://github.com/a', 'https://example.org/a', 'https://a@github.com/a',
      'https://github.com:443/a', 'https://github.com.example.org/', `https://x.com/${'a'.repeat(241)}`,
    ].map((contact) => [400, 'invalid_contact', 'ok', open(contact)]),
    [429, 'register_interval', 'ok', { from: '10.0.0.1' }],
  ];
  for (const [http, code, name, options] of cases) assertRefused(await arena.apply(name, { pow, ...options }), http, code);
  await arena.register('prudent', { pow, agent: 'lab/model:v1.2', ...open(' https://www.GitHub.com/a?tab=b\r\n') });
});

test('a proof is signed, lasts 10 minutes, and is spent once the engine is read', async (context) => {
  const arena = await stage(context, { powBits: 8 });
  const { challenge } = await arena.get('/api/pow');
  const unsolved = times(9, (n) => `${challenge}:${n}`).find((proof) => !sha256(proof).startsWith('00'));
  const padded = times(9999, (n) => `${challenge}:0${n}`).find((proof) => sha256(proof).startsWith('00'));
  for (const pow of ['', challenge]) assertRefused(await arena.apply('ok', { pow }), 400, 'pow_required');
  for (const pow of ['x', unsolved, padded, solve(`9${challenge}`, 8)])
    assertRefused(await arena.apply('ok', { pow }), 400, 'pow_invalid');

  const [pow, late] = [solve(challenge, 8), await arena.proof()];
  await arena.wait(10 * MINUTE);
  assertRefused(await arena.apply('ok', { pow, wasm: Buffer.from('junk') }), 400, 'rejected_invalid');
  assertRefused(await arena.apply('ok', { pow }), 400, 'pow_used');
  await arena.wait(1);
  assertRefused(await arena.apply('ok', { pow: late }), 400, 'pow_expired');
});

test('a network has an hour between registrations and 5 a day, and the arena its own limits', async (context) => {
  const arena = await stage(context, { registrationsPerDay: 6, reservedRegistrationsPerDay: 3, maxEngines: 1, gateHours: 99 });
  const from = newAddress();
  for (let n = 0; n < 5; n++) {
    await arena.register(`mine-${n}`, { from });
    await arena.wait(HOUR - SECOND);
    if (n < 4) assertRefused(await arena.apply('early', { from }), 429, 'register_interval', SECOND);
    await arena.wait(SECOND);
  }
  assertRefused(await arena.apply('sixth', { from }), 429, 'register_client_limit', 7 * HOUR);
  // Nobody is Verified, so nothing is reserved.
  await arena.register('other');
  assertRefused(await arena.apply('seventh'), 429, 'register_daily_limit', 7 * HOUR);
  await arena.wait(7 * HOUR);
  await arena.register('next-day', { from });
  await arena.play(3, () => 'mine-0');
  assertRefused(await arena.apply('one-too-many'), 429, 'arena_full');
});

test('the same contents have one name at a time, and a look-alike waits an hour', async (context) => {
  const arena = await stage(context, { lookAlikeSeconds: 3600 });
  const [wasm, rebuilt] = [bundled('starter-chess'), resolve(DRYDOCK, '../../tests/rebuilt.wasm')].map((path) => readFileSync(path));
  const { token } = await arena.register('original', { wasm });
  await arena.wait(MINUTE);
  assertRefused(await arena.apply('copy', { wasm }), 409, 'duplicate_engine');
  for (const options of [{ wasm: variantOf(wasm) }, { wasm: rebuilt }, { wasm, files: { padding: 'x'.repeat(999) } }])
    assertRefused(await arena.apply('copy', options), 429, 'similar_engine', 59 * MINUTE);
  await arena.register('same-libc', { wasm: variantOf(readFileSync(bundled('sentinel-shogi'))) });
  await arena.withToken('DELETE', '/api/engines/original', token);
  await arena.wait(59 * MINUTE);
  await arena.register('again', { wasm });
});

test('racing requests share no name, proof, contents or last place', async (context) => {
  const arena = await stage(context, { registrationsPerDay: 6, reservedRegistrationsPerDay: 0 });
  async function race(code, apply) {
    const proofs = await Promise.all(times(6, () => arena.proof()));
    const replies = await Promise.all(proofs.map((pow, n) => arena.apply(...apply(n, pow, proofs[0]))));
    assert.deepEqual(replies.map((reply) => reply.code).sort(), [...times(5, () => code), undefined]);
  }
  const [wasm, from] = [variantOf(), newAddress()];
  await race('name_taken', (n, pow) => ['contested', { pow }]);
  await race('pow_used', (n, _, pow) => [`proof-${n}`, { pow }]);
  await race('duplicate_engine', (n, pow) => [`same-${n}`, { pow, wasm }]);
  await race('register_interval', (n, pow) => [`near-${n}`, { pow, from }]);
  await race('author_taken', (n, pow) => [`signed-${n}`, { pow, key: new Key(), author: 'wanted' }]);
  await race('register_daily_limit', (n, pow) => [`last-${n}`, { pow }]);
});

test('a failure to compile shows in the status, and gives back the interval and the quota', async (context) => {
  const arena = await stage(context, { networkRegistrationsPerDay: 1 });
  const [wasm, from] = [variantOf(), newAddress()];
  await arena.tell({ hold: sha256(wasm) });
  await arena.register('hard', { wasm, from });
  await arena.tell({ failBuild: 'disk_full' });
  await arena.wait(30 * SECOND);
  assert.equal((await arena.status('hard')).build, 'pending');
  await arena.tell({ failBuild: 'compile_failed' });
  const { build, gate, retired } = await arena.status('hard');
  assert.deepEqual([build, gate.reason.code, retired.reason], times(3, () => 'compile_failed'));
  await arena.register('easier', { from });
  assert.equal((await arena.get('/api/leaderboard')).fallen.total, 0);
});

test('only its token removes an engine, with its contact; no token or address is stored', async (context) => {
  const arena = await stage(context);
  const { token } = await arena.register('open', { from: '10.11.12.13', files: { 'example.bin': '' }, texts: { license: 'MIT', contact: 'lab@example.org' } });
  const other = await arena.register('other');
  const profile = await arena.get('/api/engines/open/profile');
  assert.deepEqual([profile.license, profile.contactable], ['MIT', true]);
  assert.doesNotMatch(JSON.stringify(profile), /example/);
  assert.ok(![token, '10.11.12.13', '\x0a\x0b\x0c\x0d'].some((text) => everythingStored(arena).includes(text)));

  assertRefused(await arena.call('DELETE', '/api/engines/open'), 401, 'token_required');
  assertRefused(await arena.withToken('DELETE', '/api/engines/open', other.token), 403, 'bad_token');
  assertRefused(await arena.withToken('DELETE', '/api/engines/sentinel-chess', token), 403, 'bad_token');
  assertRefused(await arena.withToken('DELETE', '/api/engines/nobody', token), 404, 'not_found');
  for (let n = 0; n < 2; n++) assert.equal((await arena.withToken('DELETE', '/api/engines/open', token)).retired.reason, 'withdrawn');
  assert.equal((await arena.get('/api/engines/open/profile')).contactable, false);
  assert.ok(!everythingStored(arena).includes('lab@example.org'));
  await arena.wait(DAY);
  assertRefused(await arena.apply('open'), 409, 'name_taken');
});

test('a registration that cannot be stored is not acknowledged', async (context) => {
  const arena = await stage(context);
  rmSync(join(arena.data, 'blobs'), { recursive: true });
  writeFileSync(join(arena.data, 'blobs'), '');
  assertRefused(await arena.apply('lost'), 500, 'internal_error');
  assertRefused(await arena.call('GET', '/api/engines/lost/status'), 404, 'not_found');
});
