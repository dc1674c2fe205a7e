// Sponsors: their portal, their links with authors, their logos, and the contacts that they may see.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Random } from '../differential/random.js';
import { drydock, drydockJson, succeed } from '../support/drydock.js';
import { save, scratchPath } from '../support/scratch.js';
import { DAY, HOUR, MINUTE } from './arena.js';
import { assertRefused } from './client.js';
import { accepted, joinAll, Member, outcomes, stageForum } from './member.js';
import { ANIMATED, DAMAGED, LARGEST, LOSSY, TOO_HIGH, TOO_WIDE } from './webp.js';

const link = (member, code) => member.send(member.signed('POST', '/api/sponsor-link', { code }, ['tinyai-sponsor-link-1', code]));
const unlink = (member, since, name = member.name) =>
  member.send(member.signed('POST', '/api/sponsor-link/remove', {}, ['tinyai-sponsor-unlink-1', name, since]));

class Sponsor {
  static async add(arena, name, from = '2030-03-01', to = '2030-03-02') {
    const { token } = await arena.admin('sponsor', 'add', name, '--from', from, '--to', to);
    return Object.assign(new Sponsor(), { arena, token });
  }

  call(method, path = '', body = undefined) {
    return this.arena.call(method, `/api/sponsor${path}`, { headers: { Authorization: `Bearer ${this.token}` }, body });
  }

  async code() {
    return accepted(await this.call('POST', '/codes'), 201).code;
  }

  async take(member) {
    return accepted(await link(member, await this.code())).sponsor;
  }
}

test('the operators make a sponsor, whose token opens the portal until it is replaced', async (context) => {
  const arena = await stageForum(context);
  const admin = (...args) => arena.admin('sponsor', ...args);
  const ada = await Member.join(arena, 'ada');
  const acme = await Sponsor.add(arena, '株式会社 Acme', '2030-03-02', '2030-03-03');
  const portal = accepted(await acme.call('GET'));
  assert.deepEqual(portal, {
    name: '株式会社 Acme', live: false, signs: [{ from: '2030-03-02T00:00:00.000Z', until: '2030-03-04T00:00:00.000Z' }],
    limits: { authors: 20, logoBytes: 65536, logoWidth: 288, logoHeight: 144 }, authors: [],
  });
  assert.equal(portal.headers.get('Cache-Control'), 'no-store');
  assertRefused(await arena.call('GET', '/api/sponsor'), 401, 'bad_sponsor_token');

  const code = await acme.code();
  const stored = Buffer.concat(['arena.db', 'arena.db-wal'].map((file) => readFileSync(join(arena.data, file))));
  assert.ok(!stored.includes(acme.token) && !stored.includes(code));
  const { token } = await admin('replace-token', '株式会社 acme');
  for (const [method, path, body] of [['GET', ''], ['GET', '/contacts'], ['POST', '/codes'], ['DELETE', '/authors/ada'], ['POST', '/logos/ada-bot', LOSSY]])
    assertRefused(await acme.call(method, path, body), 401, 'bad_sponsor_token');
  assertRefused(await link(ada, code), 400, 'bad_sponsor_code');
  acme.token = token;
  await acme.take(ada);

  for (const [name, from, to, message] of [
    ['株式会社 ACME', '2030-01-01', '2030-01-01', /already/], ['', '2030-01-01', '2030-01-01', /one line/], ['A\u202e', '2030-01-01', '2030-01-01', /U\+202E/],
    ['New', '01/02/2030', '2030-03-01', /not a day/], ['New', '2030-02-01', '2030-02-30', /not a day/], ['New', '2030-01-02', '2030-01-01', /before/],
  ]) assert.match((await admin('add', name, '--from', from, '--to', to)).error.message, message);
  assert.deepEqual((await admin('list')).sponsors.map(({ signs, authors }) => [signs, authors]), [[[{ first: '2030-03-02', last: '2030-03-03' }], ['ada']]]);
  await admin('remove', '株式会社 Acme');
  assert.equal((await arena.get('/api/authors/ada')).sponsor, null);
  assert.equal((await admin('remove', '株式会社 Acme')).error.code, 'not_found');
});

test('a code links one author within 15 minutes, and either side unlinks', async (context) => {
  const arena = await stageForum(context, { sponsorAuthors: 2 });
  const [ada, bob, cy] = await joinAll(arena, 'ada bob cy');
  const [acme, rival] = [await Sponsor.add(arena, 'Acme'), await Sponsor.add(arena, 'Rival')];
  const [early, late] = [await acme.code(), await acme.code()];
  assertRefused(await link(new Member(arena), early), 404, 'author_not_found');
  assertRefused(await ada.send(ada.signed('POST', '/api/sponsor-link', { code: early }, ['tinyai-sponsor-link-1', late])), 403, 'bad_author_signature');
  assertRefused(await link(ada, undefined), 400, 'bad_request');
  await arena.wait(15 * MINUTE - 1);
  const sponsor = { name: 'Acme', live: true, since: '2030-03-01T12:14:59.999Z' };
  assert.deepEqual(await link(ada, early), { ok: true, author: 'ada', sponsor });
  for (const page of [await arena.get('/api/authors/ada'), await arena.get('/api/engines/ada-bot/profile'), (await arena.status('ada-bot')).author])
    assert.deepEqual(page.sponsor, sponsor);
  await arena.wait(1);
  assertRefused(await link(bob, late), 400, 'bad_sponsor_code');

  const contested = await rival.code();
  assertRefused(await link(ada, contested), 409, 'author_has_sponsor');
  assert.deepEqual(await outcomes([link(bob, contested), link(cy, contested)]), [200, 'bad_sponsor_code']);
  const [winner] = (await rival.call('GET')).authors;
  assertRefused(await acme.call('DELETE', `/authors/${winner.name}`), 409, 'not_linked');
  assert.deepEqual(accepted(await rival.call('DELETE', `/authors/${winner.name}`)).authors, []);
  const codes = [await acme.code(), await acme.code()];
  assert.deepEqual(await outcomes([link(bob, codes[0]), link(cy, codes[1])]), [200, 'sponsor_full']);

  for (const stranger of [bob, new Member(arena)]) assertRefused(await unlink(stranger, sponsor.since, 'ada'), 403, 'bad_author_signature');
  assert.equal(accepted(await unlink(ada, sponsor.since)).sponsor, null);
  assertRefused(await unlink(ada, sponsor.since), 409, 'not_linked');
  assertRefused(await link(ada, early), 400, 'bad_sponsor_code');
  // The clock stands still, and yet an old signature ends no new link.
  const { since } = await acme.take(ada);
  accepted(await unlink(ada, since));
  await acme.take(ada);
  assertRefused(await unlink(ada, since), 403, 'bad_author_signature');
});

test('a logo is a still WebP that decodes, and is shown only while a sign is up', async (context) => {
  const arena = await stageForum(context);
  const ada = await Member.join(arena, 'ada', { passes: true });
  await arena.play(1, () => null);
  const [acme, rival] = [await Sponsor.add(arena, 'Acme'), await Sponsor.add(arena, 'Rival')];
  await acme.take(ada);
  const upload = (image) => acme.call('POST', '/logos/ada-bot', image);
  async function shown() {
    await arena.tell();
    const { logo } = await arena.get('/api/engines/ada-bot/profile');
    assert.deepEqual((await arena.get('/api/leaderboard')).overall.find(({ name }) => name === 'ada-bot').logo, logo);
    return logo;
  }
  async function served({ url }) {
    const response = await fetch(arena.url + url);
    return [response.status, response.headers.get('Content-Type'), Buffer.from(await response.arrayBuffer())];
  }

  for (const [image, code, message] of [
    ['', 'invalid_logo', /not a WebP/], ['<svg/>', 'invalid_logo', /not a WebP/], [LARGEST.subarray(20), 'invalid_logo', /not a WebP/],
    [ANIMATED, 'invalid_logo', /animated/], [DAMAGED, 'invalid_logo', /damaged/], [LOSSY.subarray(0, 60), 'invalid_logo', /cut short/],
    [TOO_WIDE, 'logo_too_large', /289 x 1/], [TOO_HIGH, 'logo_too_large', /1 x 145/], [Buffer.concat([LOSSY], 65537), 'logo_too_large', /65537 bytes/],
  ]) {
    const refusal = await upload(image);
    assertRefused(refusal, 400, code);
    assert.match(refusal.error.message, message);
  }
  const random = new Random(2);
  for (let round = 0; round < 40; round++) {
    const image = Buffer.from(random.pick([LARGEST, LOSSY, ANIMATED]));
    image[random.below(image.length)] = random.below(256);
    assert.ok([200, 400].includes((await upload(image)).http));
  }
  for (const refusal of [await rival.call('POST', '/logos/ada-bot', LOSSY), await rival.call('DELETE', '/logos/ada-bot'),
    await acme.call('POST', '/logos/sentinel-chess', LOSSY)]) assertRefused(refusal, 409, 'not_linked');

  accepted(await upload(LARGEST));
  const logo = await shown();
  assert.deepEqual([logo.width, logo.height, logo.sponsor, await served(logo)], [288, 144, 'Acme', [200, 'image/webp', LARGEST]]);
  await arena.wait(DAY + 12 * HOUR - 1);
  assert.deepEqual([await shown(), (await served(logo))[0]], [logo, 200]);
  await arena.wait(1);
  assert.deepEqual([await shown(), (await served(logo))[0], (await arena.get('/api/authors/ada')).sponsor.live], [null, 404, false]);
  assertRefused(await upload(LOSSY), 403, 'sponsor_not_live');
  await arena.admin('sponsor', 'add-sign', 'Acme', '--from', '2030-03-03', '--to', '2030-03-03');
  assert.deepEqual(await shown(), logo);

  const [backup, saved] = [scratchPath('backup'), scratchPath('logos')];
  await arena.admin('backup', backup);
  await arena.stop();
  arena.data = backup;
  await arena.open();
  assert.deepEqual((await served(logo))[2], LARGEST);
  assert.deepEqual((await arena.admin('sponsor', 'logos', '--save', saved)).logos.map(({ url }) => url), [logo.url]);
  assert.deepEqual(readFileSync(join(saved, 'ada-bot.webp')), LARGEST);

  for (const remove of [
    () => acme.call('DELETE', '/logos/ada-bot'),
    () => arena.admin('sponsor', 'remove-logo', 'ada-bot'),
    () => acme.call('DELETE', '/authors/ada').then(() => acme.take(ada)),
    async () => unlink(ada, (await arena.get('/api/authors/ada')).sponsor.since).then(() => acme.take(ada)),
    () => arena.admin('sponsor', 'remove-sign', 'Acme', '--from', '2030-03-03'),
  ]) {
    const [engine] = accepted(await upload(LOSSY)).authors[0].engines;
    await remove();
    assert.deepEqual([await shown(), (await served(engine.logo))[0]], [null, 404], String(remove));
  }
});

test('only a live sponsor sees contacts', async (context) => {
  const arena = await stageForum(context);
  const ada = await Member.join(arena, 'ada', { texts: { license: 'MIT', contact: 'ada@example.org' } });
  await arena.register('closed');
  const [today, tomorrow] = [await Sponsor.add(arena, 'Today', '2030-03-01', '2030-03-01'), await Sponsor.add(arena, 'Tomorrow', '2030-03-02')];
  const contacts = [{ engine: 'ada-bot', game: 'chess', active: true, author: 'ada', license: 'MIT', contact: 'ada@example.org' }];
  for (const [live, other] of [[today, tomorrow], [tomorrow, today]]) {
    assert.deepEqual(await live.call('GET', '/contacts'), { contacts });
    assertRefused(await other.call('GET', '/contacts'), 403, 'sponsor_not_live');
    assertRefused(await arena.call('GET', '/api/sponsor/contacts'), 401, 'bad_sponsor_token');
    await arena.wait(12 * HOUR);
  }
  await arena.withToken('DELETE', '/api/engines/ada-bot', ada.token);
  assert.deepEqual(await tomorrow.call('GET', '/contacts'), { contacts: [] });
});

test('drydock link-sponsor and unlink-sponsor', async (context) => {
  const arena = await stageForum(context);
  const ada = await Member.join(arena, 'ada');
  const acme = await Sponsor.add(arena, 'Acme');
  const options = ['--server', arena.url, '--key', save(ada.key.jwk, 'author.key')];
  for (const naming of [[], ['--author', 'ada']]) {
    const code = await acme.code();
    assert.equal((await drydock(['link-sponsor', code, ...options])).stdout, 'ada is linked to Acme.\n');
    assert.deepEqual(await succeed(['unlink-sponsor', ...naming, ...options]), { ok: true, author: 'ada', sponsor: null });
    assert.equal((await drydockJson(['link-sponsor', code, ...options])).error.code, 'bad_sponsor_code');
  }
  assert.equal((await drydockJson(['unlink-sponsor', ...options])).error.code, 'not_linked');
});
