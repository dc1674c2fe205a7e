// The installed commands, against the build's.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { test } from 'node:test';
import { startBroker } from '../queue/processes.ts';
import { journalOf } from '../queue/yard.js';
import { selfSigned } from '../support/certificates.js';
import { CPU_LEVELS, lacksLevel, succeed } from '../support/drydock.js';
import { engine, scripted } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';
import { apart, ask, installed, LACKS_MOUNTS, outputOf, PREFIX } from './installation.js';

const QUITTER = scripted(['uciok\n', 'readyok\n', 'bestmove 0000\n']);
const LACKS_QUEUE = !existsSync(join(PREFIX, 'libexec/drydock/drydock-queue')) && 'this build has no --queue';

async function agree(args, options) {
  const answer = await ask(args, options);
  assert.deepEqual(answer, await succeed(args, options));
  return answer;
}

test('--version names the release and the rules', async () => {
  const said = await outputOf(apart([join(PREFIX, 'bin/drydock'), '--version']));
  const { rulesVersion } = await ask(['play', QUITTER, '--opponent', QUITTER]);
  assert.match(said, new RegExp(`^drydock \\d+\\.\\d+\\.\\d+ \\(rules version ${rulesVersion}\\)\n$`));
});

test('play and profile count as the build does', async () => {
  const { moves } = await agree(['play', 'starter', '--seed', 1, '--movetime', 1]);
  assert.ok(moves.length > 10);
  const { functions } = await agree(['profile', 'starter', '--movetime', 1]);
  assert.ok(functions.length > 1);
});

test('vectors compile at each level, in the quick build and the best', async () => {
  const vectors = engine('(v128.store (i32.const 4096) (f32x4.nearest (i16x8.q15mulr_sat_s (v128.load (i32.const 0)) (v128.load (i32.const 16)))))');
  for (const level of CPU_LEVELS) {
    if (await lacksLevel(level)) continue;
    const env = { DRYDOCK_CPU_LEVEL: level };
    const quick = await agree(['run', vectors], { env });
    assert.equal(quick.end, 'waiting');
    const { tier, setback } = await ask(['compile', vectors], { env });
    assert.equal(tier, 'best', setback);
    assert.deepEqual(await ask(['run', vectors], { env }), quick);
  }
});

test('what `new` makes builds with the bundled clang', async () => {
  for (const language of ['c', 'cpp']) {
    const folder = scratchPath(language);
    await ask(['new', folder, '--game', 'chess', '--lang', language]);
    const log = await outputOf(apart(['make', '-C', folder]));
    assert.ok(log.includes(`"${PREFIX}/libexec/drydock/toolchain/bin/clang`), log);
    assert.equal((await ask(['check', join(folder, 'engine.wasm')])).ok, true);
  }
});

test('serve has its pages, their files and its engines', async (context) => {
  const config = save('{"optimise": false}', 'config.json');
  const arena = installed(['serve', '--data', scratchPath('arena'), '--port', 0, '--preset', 'private', '--config', config]);
  context.after(() => arena.stop());
  const [, url] = await arena.says(/"url":"(.*?)"/);
  async function text(path) {
    const response = await fetch(url + path);
    assert.equal(response.status, 200, path);
    return response.text();
  }
  const assets = (await text('/')).match(/\/assets\/[\w.-]+/g);
  for (const path of [...assets, '/play', '/try', '/agents.md', '/core/core.wasm', '/tools/arena.mjs', '/starter/chess/chess-c.zip']) await text(path);
  assert.match(await text('/api/leaderboard?game=chess'), /sentinel-chess/);
});

test('a worker plays the games of a local match', { skip: LACKS_QUEUE }, async (context) => {
  const broker = await startBroker(scratchPath('store'));
  const worker = installed(['worker', '--queue', broker.url, '--jobs', 1, '--quick']);
  context.after(() => Promise.all([worker.stop(), broker.stop()]));
  await worker.says(/"ok":true/);
  const match = ['match', 'starter', QUITTER, '--game', 'chess', '--movetime', 1, '--games', 2, '--out'];
  const [far, near] = [scratchPath('far'), scratchPath('near')];
  await ask([...match, far, '--queue', broker.url, '--audit', 0]);
  await succeed([...match, near]);
  assert.equal(journalOf(far), journalOf(near));
  assert.match(worker.log, /Game \d starts/);
});

/** Options under which the system trusts only the certificate in `file`. */
async function trusting(file) {
  const { checks } = await ask(['doctor'], { env: { DRYDOCK_CPU_LEVEL: 0 } });
  const [bundle] = /\/etc\/[\w/.-]+/.exec(checks.find(({ name }) => name === 'certificates').detail);
  return { swaps: { [bundle]: file } };
}

test("a worker trusts the system's certificates, and no others", { skip: LACKS_MOUNTS || LACKS_QUEUE }, async (context) => {
  const { file, keyFile } = selfSigned('DNS:localhost');
  const broker = await startBroker(scratchPath('store'), -1, ['--tlscert', file, '--tlskey', keyFile]);
  context.after(() => broker.stop());
  const args = ['worker', '--queue', `tls://localhost:${broker.port}`];
  assert.equal((await ask(args)).error.code, 'queue_refused');
  const worker = installed(args, await trusting(file));
  context.after(() => worker.stop());
  await worker.says(/"ok":true/);
});

test("HTTPS trusts the system's certificates, and no others", { skip: LACKS_MOUNTS }, async (context) => {
  const { file, ...certificate } = selfSigned('IP:127.0.0.1');
  let requests = 0;
  const server = createServer(certificate, (_, response) => response.writeHead(400).end(String(++requests))).listen(0, '127.0.0.1');
  context.after(() => server.close());
  await once(server, 'listening');
  const url = `https://127.0.0.1:${server.address().port}`;
  // The first goes through cpp-httplib, and the second through libcurl.
  for (const args of [['pow', '--server', url], ['match', `decision:${url}`, QUITTER, '--game', 'chess', '--games', 1, '--retry-pause', 1]]) {
    requests = 0;
    await ask(args);
    assert.equal(requests, 0, args[0]);
    await ask(args, await trusting(file));
    assert.ok(requests > 0, args[0]);
  }
});
