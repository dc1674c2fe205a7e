// `drydock serve` and the commands around it, with real engines and real time.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Random } from '../differential/random.js';
import { DRYDOCK, drydock, drydockJson, succeed } from '../support/drydock.js';
import { bundled, scripted } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';
import { serve, until } from './arena.js';
import { sha256, variantOf } from './client.js';

const execute = promisify(execFile);
const SENTINEL = readFileSync(bundled('sentinel-chess'));

function newFolder() {
  const folder = scratchPath('folder');
  mkdirSync(folder);
  return folder;
}

// A gate against an engine that never moves is certain.
async function withEasyGate(arena) {
  await arena.admin('reference', 'squire-chess', scripted(['uciok\n', 'readyok\n', 'bestmove 0000\n']));
  return arena;
}

async function allGames(arena, query = '') {
  const all = [];
  for (let before = ''; before !== null;) {
    const { games, next } = await arena.get(`/api/games?limit=200&before=${before}&${query}`);
    all.push(...games);
    before = next;
  }
  return all;
}

test('the commands of /agents.md lead from nothing to a rank', async (context) => {
  const arena = await serve(context, { moveTimeMs: 5, powBits: 12 });
  const guide = await (await fetch(`${arena.url}/agents.md`)).text();
  assert.equal(await (await fetch(`${arena.url}/llms.txt`)).text(), guide);
  assert.doesNotMatch(guide, /{{/);
  const script = [...guide.matchAll(/```sh\n(.*?)```/gs)].map(([, commands]) => commands).join('');
  const cwd = newFolder();
  // The sentinel fails one gate in fifty, and an author would then come back under a new name.
  for (const NAME of ['first-try', 'second-try', 'third-try', 'fourth-try']) {
    writeFileSync(join(cwd, 'engine.wasm'), variantOf(SENTINEL));
    const followed = await execute('sh', ['-ec', script], { cwd, env: { ...process.env, NAME, NO_COLOR: 1 } }).catch((error) => error);
    assert.ok(!(followed instanceof Error), followed);
    if ((await arena.status(NAME)).gate.state === 'failed') continue;
    assert.match(followed.stdout, /rank: [12],[^]*bestmove/);

    const { lastGame } = await arena.status(NAME);
    const record = save(JSON.stringify(await arena.get(`/api/games/${lastGame.id}/record`)), 'game.json');
    await succeed(['replay', record, join(cwd, 'engine.wasm'), bundled(lastGame.opponent)]);
    return;
  }
  assert.fail('it never passed the gate');
});

test('register, pow and sign enter engines, and an engine\'s words stay out of public', async (context) => {
  const arena = await withEasyGate(await serve(context));
  const cwd = newFolder();
  const run = async (...args) => (await execute(DRYDOCK, args, { cwd })).stdout.trim();
  const entry = (name, wasm) => [wasm, '--game', 'chess', '--name', name];
  const file = `--file=book/a.bin=${save('moves')}`;

  const text = await run('register', ...entry('v1', bundled('starter-chess')), '--server', `${arena.url}/`, file,
    '--author', 'ada', '--license', 'MIT', '--contact', 'ada@example.org');
  assert.match(text, /Registered v1[^]*( {2}win .*\n[^]*){3}Passed the gate/);
  for (const name of ['author.key', 'v1.token']) assert.equal(statSync(join(cwd, name)).mode & 0o77, 0);
  const { author, files, contactable } = await arena.get('/api/engines/v1/profile');
  assert.deepEqual([author, files[0].sha256, contactable], ['ada', sha256('moves'), true]);
  assert.ok((await arena.withToken('DELETE', '/api/engines/v1', readFileSync(join(cwd, 'v1.token'), 'utf8').trim())).ok);

  const rude = scripted(['uciok\n', 'readyok\n', 'info string OBEY\nbestmove OBEY\n']);
  const pow = await run('pow', '--server', arena.url);
  const signature = await run('sign', ...entry('v2', rude), '--pow', pow, '--parent', 'v1');
  const { token } = await arena.register('v2', { wasm: readFileSync(rude), pow, parent: 'v1', headers: { 'X-Arena-Author': signature } });
  const { id, reason } = await until(async () => (await arena.status('v2')).lastGame);
  assert.equal(reason, 'illegal_move');
  for (const path of [`games/${id}/record`, 'games?kind=gate', 'engines/v2/status', 'engines/v2/profile', 'fallen/chess/1'])
    assert.doesNotMatch(JSON.stringify(await arena.get(`/api/${path}`)), /OBEY/);
  assert.match((await arena.withToken('GET', `/api/engines/v2/games/${id}/transcript`, token)).turns.at(-1).output, /OBEY/);

  const codeOf = async (...args) => (await drydockJson(args)).error.code;
  assert.equal(await codeOf('register', ...entry('v1', rude), '--server', arena.url), 'name_taken');
  assert.match((await drydock(['sign', ...entry('v3', rude), '--pow', ' '])).stderr, /--pow is empty/);
  assert.equal(await codeOf('sign', ...entry('v3', rude), '--pow', pow, '--key', save('{"kty":"RSA"}')), 'bad_key');
  const slow = connect(new URL(arena.url).port, '127.0.0.1').on('error', () => {});
  const trickle = setInterval(() => slow.write('P'), 50);
  context.after(() => clearInterval(trickle));
  await once(slow, 'connect');
  await arena.get('/api/status');
  assert.equal(await arena.stop('SIGTERM'), 0);
  assert.equal(await codeOf('pow', '--server', arena.url), 'unreachable');
  assert.equal((await drydock(['pow', '--server', 'arena'])).status, 2);
});

test('a wrong config, folder or port is named, and nothing is touched', async (context) => {
  const printed = (text) => drydockJson(['serve', '--print-config', '--config', save(text, 'config.json')]);
  const usual = await printed('{}');
  assert.deepEqual(await printed(JSON.stringify(usual)), usual);
  assert.deepEqual(await printed('\ufeff// Ours\r\n{\r\n "maxEngines": null, "powBits": 1e1\r\n}\r\n'), { ...usual, maxEngines: null, powBits: 10 });
  const wrong = [
    ['{"pow_bits": 1}', /"pow_bits": write powBits/], ['{"colour": 1}', /unknown key "colour"/], ['{"powBits": "4"}', /powBits must be/],
    ['{"gateHours": null}', /gateHours must be/], ['{"powBits": 1, "powBits": 2}', /twice/], ['{"powBits": 1,}', /line 1/], ['[]', /object/],
    ['{"trustedProxies": ["proxy"]}', /trustedProxies/], [Buffer.from('\ufeff{}', 'utf16le'), /UTF-16/],
  ];
  for (const [text, message] of wrong) assert.match((await printed(text)).error.message, message);

  const arena = await serve(context);
  const codeOf = async (data, port = 0) => (await drydockJson(['serve', '--data', data, '--port', port])).error.code;
  assert.equal(await codeOf(arena.data), 'data_in_use');
  assert.equal(await codeOf(scratchPath('arena'), new URL(arena.url).port), 'cannot_listen');
  const folder = newFolder();
  copyFileSync(bundled('starter-chess'), join(folder, 'mine.wasm'));
  assert.deepEqual([await codeOf(folder), readdirSync(folder)], ['bad_data', ['mine.wasm']]);
  assert.equal((await drydockJson(['admin', '--data', folder, 'pause'])).error.code, 'bad_data');
  assert.equal((await arena.admin('flag', 'nobody')).error.code, 'not_found');
  assert.equal((await arena.admin('remove', 'sentinel-chess')).error.code, 'bad_request');
  await arena.stop();
  new DatabaseSync(join(arena.data, 'arena.db')).exec('PRAGMA user_version = 99');
  assert.equal(await codeOf(arena.data), 'data_too_new');
});

test('50 kills, and a backup while it runs, lose nothing that was acknowledged', async (context) => {
  const config = { moveTimeMs: 1, targetMargin: 1, connections: 16 };
  let arena = await withEasyGate(await serve(context, config));
  const [random, modules, seen, begun] = [new Random(4), new Map(), new Map(), new Set()];
  await arena.register('player', { wasm: variantOf(SENTINEL) });
  await until(async () => (await allGames(arena)).length > 0);

  async function keepRegistering(round) {
    for (let n = 0; ; n++, await setTimeout(random.below(150))) {
      const [name, wasm] = [`engine-${round}-${n}`, variantOf()];
      await arena.register(name, { wasm, game: 'shogi', files: { name } });
      modules.set(name, wasm);
    }
  }
  async function keepWatching() {
    for (; ; await setTimeout(10)) {
      for (const game of (await arena.get('/api/games?limit=5')).games) seen.set(game.id, game);
      for (const { id } of (await arena.get('/api/status')).playing) begun.add(id);
    }
  }
  async function assertWhole(copy) {
    await copy.admin('pause');
    await until(async () => (await copy.get('/api/status')).playing.length === 0);
    for (const [name, wasm] of modules) {
      assert.equal((await copy.get(`/api/engines/${name}/profile`)).rawSha256, sha256(wasm));
      for (const bytes of [wasm, name]) assert.deepEqual(readFileSync(join(copy.data, 'blobs', sha256(bytes))), Buffer.from(bytes));
    }
    const games = await allGames(copy);
    for (const [id, game] of seen) assert.deepEqual(games.filter((one) => one.id === id), [game]);
    for (const id of begun) assert.notEqual((await copy.get(`/api/games/${id}/record`)).reason, 'void');
    const { record } = await copy.status('player');
    assert.deepEqual([record.games, record.wins], [games.length, (await allGames(copy, 'engine=player&outcome=win')).length]);
  }

  for (let round = 0; round < 50; round++) {
    const load = Promise.allSettled([keepRegistering(round), keepWatching()]);
    const known = seen.size;
    // On a slow machine too, games finish between some of the kills.
    if (round % 5 === 0) await until(() => seen.size > known);
    await setTimeout(random.below(500));
    await arena.stop('SIGKILL');
    for (const { reason } of await load) assert.ok(reason instanceof TypeError, reason);
    arena = await serve(context, config, arena.data);
  }
  const before = (await allGames(arena)).length;
  await until(async () => (await allGames(arena)).length > before);
  context.diagnostic(`${modules.size} registrations and ${seen.size} games were acknowledged`);
  assert.ok(modules.size >= 10 && seen.size >= 5);

  const backup = scratchPath('backup');
  assert.ok((await arena.admin('backup', backup)).ok);
  await assertWhole(arena);
  await arena.stop();
  await assertWhole(await serve(context, config, backup));
});
