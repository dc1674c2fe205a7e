import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DAY, HOUR, MINUTE, stage, START, UNPACED } from './arena.js';
import { assertRefused, Key, newAddress } from './client.js';

const post = (arena, action, fields, header) => arena.call('POST', `/api/authors/${action}`,
  { body: JSON.stringify(fields), headers: { 'X-Arena-Author': header } });
const whoami = (arena, key, at = new Date(arena.time).toISOString()) =>
  post(arena, 'whoami', { at }, key.sign('tinyai-author-whoami-1', at));
const rename = (arena, key, from, to, at = new Date(arena.time).toISOString()) =>
  post(arena, 'rename', { from, to, at }, key.sign('tinyai-author-rename-1', from, to, at));
const challenge = async (arena) => (await arena.get('/api/pow')).challenge;

test('a signature covers the whole registration, and a new key needs a free name', async (context) => {
  const arena = await stage(context);
  const [key, other] = [new Key(), new Key()];
  const files = { 'b/c': '1', 'a.bin': '2', b0: '3' };
  assert.equal((await arena.register('signed', { key, author: 'ada', files })).author, 'ada');
  const header = (value) => ({ headers: { 'X-Arena-Author': value }, author: 'bea' });
  for (const value of ['junk', `${key.x}.short`, `${key.sign('x')}.more`])
    assertRefused(await arena.apply('ok', header(value)), 400, 'bad_author_proof');
  assertRefused(await arena.apply('ok', { author: 'ada' }), 400, 'bad_author_proof');
  const pow = await arena.proof();
  assertRefused(await arena.apply('ok', { pow, ...header(key.sign('something else')) }), 403, 'bad_author_signature');
  assertRefused(await arena.apply('ok', { pow }), 400, 'pow_used');

  assertRefused(await arena.apply('ok', { key: other }), 400, 'author_required');
  assertRefused(await arena.apply('ok', { key: other, author: 'Ada' }), 400, 'invalid_author');
  for (const author of ['the-tinyai-team', 'mod', 'arena-staff', 'support2', 'dry-dock-team', 'sentinel'])
    assertRefused(await arena.apply('ok', { key: other, author }), 400, 'author_not_allowed');
  assertRefused(await arena.apply('ok', { key: other, author: 'ada' }), 409, 'author_taken');
  await arena.register('ok', { key: other, author: 'modern' });
  assert.deepEqual((await arena.get('/api/authors/ada')).engines.map(({ name }) => name), ['signed']);
});

test('whoami answers only the holder of a key, about now', async (context) => {
  const arena = await stage(context);
  const key = new Key();
  assertRefused(await whoami(arena, key), 404, 'author_not_found');
  await arena.register('mine', { key, author: 'ada' });
  for (const at of ['2030-03-01T12:05:00Z', '2030-03-01T20:55:00.123456789+09:00', '2030-03-01T12:00:00.5'])
    assert.deepEqual(await whoami(arena, key, at), { name: 'ada', verified: false });
  for (const at of ['2030-03-01T12:05:00.001Z', '2030-03-01T11:54:59Z', 'noon', '2030-03-01T12:00:00Zx', 5])
    assertRefused(await whoami(arena, key, at), 400, 'bad_whoami_time');
  const at = new Date(START).toISOString();
  assertRefused(await post(arena, 'whoami', [at], key.sign(at)), 400, 'bad_whoami_time');
  assertRefused(await post(arena, 'whoami', { at }, ''), 400, 'bad_author_proof');
  assertRefused(await post(arena, 'whoami', { at }, key.sign(at)), 403, 'bad_author_signature');
});

test('an author is renamed once in 30 days, and keeps its old names', async (context) => {
  const arena = await stage(context);
  const [key, other] = [new Key(), new Key()];
  await arena.register('mine', { key, author: 'ada' });
  await arena.register('theirs', { key: other, author: 'bea' });
  assertRefused(await post(arena, 'rename', {}, 'junk'), 400, 'bad_author_proof');
  assertRefused(await rename(arena, key, 'ada', undefined), 400, 'bad_rename_request');
  assertRefused(await rename(arena, key, 'ada', 'eve', '2030-03-01'), 400, 'bad_rename_request');
  assertRefused(await post(arena, 'rename', { from: 'ada', to: 'eve', at: new Date(START) }, key.sign('x')), 403, 'bad_author_signature');
  assertRefused(await rename(arena, new Key(), 'ada', 'eve'), 404, 'author_not_found');
  assertRefused(await rename(arena, key, 'ada', 'E'), 400, 'invalid_author');
  assertRefused(await rename(arena, key, 'ada', 'owner'), 400, 'author_not_allowed');
  assertRefused(await rename(arena, key, 'ada', 'ada'), 400, 'same_author_name');
  assertRefused(await rename(arena, key, 'ada', 'bea'), 409, 'author_taken');

  assert.deepEqual(await rename(arena, key, 'ada', 'eve'), { name: 'eve' });
  assert.equal((await arena.status('mine')).author.name, 'eve');
  assertRefused(await arena.call('GET', '/api/authors/ada'), 404, 'not_found');
  assertRefused(await rename(arena, key, 'ada', 'ida'), 409, 'author_renamed');
  assertRefused(await rename(arena, other, 'bea', 'ada'), 409, 'author_taken');
  await arena.wait(30 * DAY - MINUTE);
  assertRefused(await rename(arena, key, 'eve', 'ada'), 429, 'rename_interval', MINUTE);
  await arena.wait(MINUTE);
  assert.equal((await rename(arena, key, 'eve', 'ada')).name, 'ada');
});

test('a version replaces its line only by passing the gate', async (context) => {
  const arena = await stage(context, { ...UNPACED, registerIntervalSeconds: 0 });
  const key = new Key();
  await arena.enter('v1', { key, author: 'ada' });
  await arena.enter('unsigned');
  assertRefused(await arena.apply('v2', { parent: 'v1' }), 400, 'parent_needs_author');
  assertRefused(await arena.apply('v2', { key, parent: 'v0' }), 404, 'parent_not_found');
  assertRefused(await arena.apply('v2', { key, parent: 'v1', game: 'shogi' }), 404, 'parent_not_found');
  assertRefused(await arena.apply('v2', { key, parent: 'unsigned' }), 403, 'parent_not_yours');
  assertRefused(await arena.apply('v2', { key: new Key(), author: 'bea', parent: 'v1' }), 403, 'parent_not_yours');

  await arena.register('v2', { key, parent: 'v1' });
  await arena.play(2, () => 'squire-chess');
  assert.deepEqual([(await arena.status('v1')).active, (await arena.status('v2')).active], [true, false]);
  const stale = await arena.apply('v3', { key, parent: 'v1' });
  assertRefused(stale, 409, 'parent_not_latest');
  assert.match(stale.error.hint, /v2/);

  await arena.enter('v3', { key, parent: 'v2' });
  await arena.play(3, () => null);
  await arena.wait(DAY);
  const { versions, points } = await arena.get('/api/engines/v2/history');
  assert.deepEqual(versions.map(({ name, active, replacedBy }) => [name, active, replacedBy]),
    [['v1', false, 'v3'], ['v2', false, null], ['v3', true, null]]);
  assert.deepEqual(points.map(({ name, day }) => [name, day]), [['v1', '2030-03-02'], ['v3', '2030-03-02']]);
  const history = await arena.get('/api/authors/ada/history');
  assert.deepEqual([history.engines.map(({ line }) => line), history.points], [['v1', 'v1', 'v1'], points]);
  assert.equal((await arena.get('/api/engines/unsigned/history')).versions.length, 1);
});

test('a new key shares its network\'s interval, and one past the gate has its own', async (context) => {
  const arena = await stage(context, UNPACED);
  const [key, from] = [new Key(), newAddress()];
  await arena.enter('first', { key, author: 'ada' });
  assertRefused(await arena.apply('elsewhere', { key }), 429, 'register_interval', HOUR);
  await arena.wait(HOUR);
  await arena.register('neighbour', { from });
  assertRefused(await arena.apply('newcomer', { from, key: new Key(), author: 'bea' }), 429, 'register_interval');
  await arena.register('second', { key, from });
});

test('Verified takes a key, a gate pass 7 days old, and no flag', async (context) => {
  const arena = await stage(context, UNPACED);
  const key = new Key();
  async function standing() {
    const [{ author }, page] = [await arena.status('mine'), await arena.get('/api/authors/ada')];
    assert.equal(author.verified, page.verified);
    assert.equal((await arena.get('/api/engines')).engines.find(({ name }) => name === 'mine').authorVerified, page.verified);
    return [page.verified, author.reason?.code, page.verifiedPath];
  }
  const { token } = await arena.register('mine', { key, author: 'ada' });
  assert.deepEqual(await standing(), [false, 'no_gate_pass', { code: 'no_gate_pass' }]);
  await arena.play(3, () => 'mine');
  await arena.withToken('DELETE', '/api/engines/mine', token);
  await arena.wait(7 * DAY - 1);
  assert.deepEqual(await standing(), [false, 'gate_too_recent', { code: 'gate_too_recent', from: '2030-03-08T12:00:00.000Z' }]);
  assertRefused(await arena.apply('lazy', { key, pow: await challenge(arena) }), 400, 'pow_required');
  await arena.wait(1);
  assert.deepEqual(await standing(), [true, undefined, null]);
  await arena.admin('flag', 'ada');
  assert.deepEqual(await standing(), [false, 'flagged', null]);
  await arena.admin('unflag', 'ada');

  const replacement = new Key();
  await arena.admin('replace-key', 'ada', `--public-key=${replacement.x}`);
  assert.deepEqual(await whoami(arena, replacement), { name: 'ada', verified: true });
  assertRefused(await whoami(arena, key), 404, 'author_not_found');
  await arena.register('plain');
  assert.equal((await arena.status('plain')).author.reason.code, 'unsigned');
});

test('Verified authors have reserved places, go first at the gate, and pay for no work in checks', async (context) => {
  const arena = await stage(context, {
    ...UNPACED, registerIntervalSeconds: 0, registrationsPerDay: 5, reservedRegistrationsPerDay: 2, networkChecksPerDay: 1,
  });
  const [key, from] = [new Key(), newAddress()];
  const { token } = await arena.enter('proven', { key, author: 'ada' });
  await arena.withToken('DELETE', '/api/engines/proven', token);
  await arena.wait(7 * DAY);

  await arena.register('open-1');
  await arena.register('open-2');
  const pow = await challenge(arena);
  await arena.register('reserved-1', { key, from, pow });
  assertRefused(await arena.apply('again', { key, pow }), 400, 'pow_used');
  assertRefused(await arena.apply('lazy', { key, from, pow: await challenge(arena) }), 429, 'check_client_limit');
  await arena.register('open-3');
  assertRefused(await arena.apply('open-4'), 429, 'register_daily_limit');
  await arena.register('reserved-2', { key, from });
  assertRefused(await arena.apply('reserved-3', { key }), 429, 'register_daily_limit');

  const [, ...gates] = await arena.play(6, () => 'squire-chess');
  assert.deepEqual(gates.map(({ black }) => black), ['reserved-1', 'reserved-2', 'open-1', 'open-2', 'open-3']);
});
