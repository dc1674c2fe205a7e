import assert from 'node:assert/strict';
import { test } from 'node:test';
import { times } from '../differential/random.js';
import { selfSigned } from '../support/certificates.js';
import { drydock, drydockJson } from '../support/drydock.js';
import { save, scratchPath } from '../support/scratch.js';
import { MINUTE, SECOND } from './arena.js';
import { assertRefused, sha256, solve } from './client.js';
import { SECRET, standIn } from './turnstile.js';
import { askToPlay, personProof, stageForPeople } from './visitor.js';

const assertFails = async (arena, proof) => assertRefused(await askToPlay(arena, { proof }), 403, 'person_check_failed');

test('without Turnstile, a game costs a small proof of work, which is good once', async (context) => {
  const arena = await stageForPeople(context, { personPowBits: 6, powBits: 26 });
  const { challenge } = await arena.get('/api/human/check');
  const unsolved = times(20, (n) => `${challenge}:${n}`).find((proof) => sha256(proof)[0] !== '0');
  for (const proof of ['', 'nonsense', challenge, unsolved, solve(`1${challenge}`, 6)]) await assertFails(arena, proof);
  const proof = solve(challenge, 6);
  assertRefused(await arena.apply('thrifty', { pow: proof }), 400, 'pow_invalid');
  const replies = await Promise.all(times(6, () => askToPlay(arena, { proof })));
  assert.deepEqual(replies.map(({ http }) => http).sort(), [201, 403, 403, 403, 403, 403]);
  const old = await personProof(arena);
  await arena.wait(10 * MINUTE + 1);
  await assertFails(arena, old);
});

test('with keys, a game needs a fresh token of Turnstile\'s for this site and action', async (context) => {
  const turnstile = await standIn(context);
  const arena = await stageForPeople(context, { ...turnstile.config, publicUrl: 'https://Arena.example:8443' });
  const origin = turnstile.config.turnstileUrl;
  assert.deepEqual(await arena.get('/api/human/check'), { kind: 'turnstile', siteKey: 'site-key', script: `${origin}/turnstile/v0/api.js?render=explicit` });
  const good = 'site-key play arena.example &secret=+1';
  assert.equal((await askToPlay(arena, { proof: good })).http, 201);
  const work = solve((await arena.get('/api/pow')).challenge, 4);
  for (const proof of [good, 'forged', work, 'site-key login arena.example', 'site-key play other.example']) await assertFails(arena, proof);
  for (const proof of ['', `${good}${'x'.repeat(2048)}`]) await assertFails(arena, proof);
  assert.equal(turnstile.requests.length, 6);

  for (const page of ['play', 'rounds', 'round', 'try']) arena.putOnSite(`${page}.html`);
  const policyOf = async (path) => (await fetch(arena.url + path)).headers.get('Content-Security-Policy');
  for (const path of ['/play', '/rounds', '/rounds/3'])
    assert.ok((await policyOf(path)).endsWith(`script-src 'self' ${origin}; frame-src ${origin}`));
  assert.ok(!(await policyOf('/try')).includes(origin));
});

test('when Turnstile fails nobody passes, and its secret is shown nowhere', async (context) => {
  const turnstile = await standIn(context);
  const arena = await stageForPeople(context, { ...turnstile.config, turnstileSeconds: 1 });
  let shown = '';
  async function askDespite(...mishaps) {
    turnstile.mishaps.push(...mishaps);
    const reply = await askToPlay(arena, { proof: `site-key play anywhere ${turnstile.requests.length}` });
    shown += JSON.stringify(reply);
    assert.deepEqual(turnstile.mishaps, []);
    return reply;
  }
  const says = (status, body) => (response) => response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
  const refuses = (status, code) => says(status, { success: false, 'error-codes': [code] });
  assert.equal((await askDespite(refuses(200, 'internal-error'))).http, 201);
  assert.match(turnstile.requests[1].idempotency_key, /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/);
  assertRefused(await askDespite(refuses(400, 'invalid-input-response')), 403, 'person_check_failed');

  const trickle = (response) => {
    const timer = setInterval(() => response.write(' '), 100);
    response.on('close', () => clearInterval(timer));
  };
  for (const mishaps of [
    [says(502, '<h1>Bad gateway</h1>'), says(500, { success: true })], [refuses(400, 'invalid-input-secret')], [refuses(400, SECRET)],
    [says(200, { success: 'true' })], [says(200, '[]')], [says(200, { success: true, cdata: 'x'.repeat(99_999) })],
    [(response) => response.destroy()], [() => {}], [trickle],
  ]) assertRefused(await askDespite(...mishaps), 503, 'person_check_unavailable', 10 * SECOND);
  turnstile.stop();
  assertRefused(await askDespite(), 503, 'person_check_unavailable');

  assert.match(arena.log, /Turnstile gave no verdict: invalid-input-secret/);
  shown += await (await fetch(`${arena.url}/agents.md`)).text();
  shown += (await drydock(['serve', '--print-config', '--config', save(JSON.stringify(turnstile.config))])).stdout;
  assert.match(shown, /turnstileSecretFile/);
  assert.ok(!(shown + arena.log).includes(SECRET));
});

test('the secret goes only to a server whose certificate is trusted, and is for its name', async (context) => {
  context.after(() => delete process.env.SSL_CERT_FILE);
  for (const [name, isTrusted, http] of [['IP:127.0.0.1', false, 503], ['DNS:other.example', true, 503], ['IP:127.0.0.1', true, 201]]) {
    const { file, ...certificate } = selfSigned(name);
    const turnstile = await standIn(context, certificate);
    if (isTrusted) process.env.SSL_CERT_FILE = file;
    const reply = await askToPlay(await stageForPeople(context, turnstile.config), { proof: 'site-key play' });
    assert.deepEqual([reply.http, turnstile.requests.length], [http, http === 201 ? 1 : 0]);
  }
});

test('settings for visitors that cannot work are named before the arena opens', async () => {
  const keys = (turnstileSecretFile) => ({ turnstileSiteKey: 'site-key', turnstileSecretFile });
  for (const [config, message] of [
    [{ turnstileSiteKey: 'site-key' }, /go together/], [keys(SECRET), /Cannot read/], [keys(save('\n')), /one key/], [keys(save(`${SECRET}\nother`)), /one key/],
    [{ turnstileUrl: 'http://127.0.0.1.example' }, /https/], [{ turnstileUrl: "https://x.example; script-src *" }, /no path/],
    [{ countryHeader: 'CF-IPCountry' }, /needs trustedProxies/], [{ countryHeader: 'Country: JP' }, /name of a header/],
  ]) {
    const { error } = await drydockJson(['serve', '--data', scratchPath('arena'), '--port', 0, '--config', save(JSON.stringify(config))]);
    assert.match(error.message, message);
    assert.ok(!JSON.stringify(error).includes(SECRET));
  }
});
