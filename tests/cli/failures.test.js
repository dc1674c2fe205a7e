// Bad input, and the machine's own failures: one clear line, and nothing left behind.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { DRYDOCK, drydock, drydockJson, succeed } from '../support/drydock.js';
import { bundled, READ, scripted } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';

const STARTER = bundled('starter-chess');
const THINKER = scripted(['uciok\n', 'readyok\n'], `${READ} (loop (br 0))`);
const THINKING = [
  'play',
  THINKER,
  '--opponent',
  THINKER,
  '--game',
  'chess',
  '--movetime',
  1_000_000,
];

function assertOneLine({ status, stdout, stderr }, expected, message) {
  assert.match(stderr, /^drydock: [^\n]+\n$/);
  assert.match(stderr, message);
  assert.equal(status, expected, stdout);
}

async function until(look) {
  for (let tries = 0; tries < 6000; tries++, await setTimeout(5)) {
    const found = look();
    if (found) return found;
  }
  assert.fail(`it never came about: ${look}`);
}

function readOrNothing(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
const isAlive = (id) => /State:\s+[^Z\s]/.test(readOrNothing(`/proc/${id}/status`));

/** Starts the command, and waits until it has `count` children whose names match. */
async function catchInTheAct(args, name, count = 1) {
  const cache = scratchPath('cache');
  const parent = spawn(DRYDOCK, args.map(String), { env: { DRYDOCK_CACHE: cache } });
  const output = { stdout: '', stderr: '' };
  for (const stream in output) parent[stream].on('data', (text) => (output[stream] += text));
  const ended = once(parent, 'close').then(([code, signal]) => ({
    status: signal ?? code,
    ...output,
  }));
  const children = await until(() => {
    const found = readdirSync('/proc').filter((id) => {
      const status = readOrNothing(`/proc/${id}/status`);
      return status.includes(`\nPPid:\t${parent.pid}\n`) && name.test(status);
    });
    return found.length >= count && found;
  });
  return { parent, children, ended, cache };
}
const SANDBOX = /^Name:\tdrydock-sandbox[^]*^Seccomp:\t2/m;

describe('a file that is no engine', () => {
  const folder = scratchPath('folder');
  mkdirSync(folder);
  for (const [path, message] of [
    [save(readFileSync(STARTER).subarray(0, 30_000)), /cut short/],
    [save('\ufeff;; An engine\r\n(module)', 'engine.wat'), /WebAssembly text.*wat2wasm/],
    [DRYDOCK, /native Linux executable/],
    [process.execPath, /native Linux executable/],
    ['/dev/zero', /too large/],
    [folder, /Is a directory/],
    [scratchPath('two\nlines.wasm'), /two\\nlines.*No such file/],
  ]) {
    test(message.source, async () => {
      for (const command of ['check', 'instrument', 'compile', 'run', 'play']) {
        assertOneLine(await drydock([command, path]), 1, message);
      }
      assert.deepEqual(
        Object.keys((await drydockJson(['play', 'starter', '--opponent', path])).error),
        ['code', 'message', 'hint', 'docs'],
      );
    });
  }
});

for (const [message, ...args] of [
  [/command is needed/],
  [/"fly" is not a command/, 'fly'],
  [/engine is required/, 'check'],
  [/--game is required/, 'judge'],
  [/not chess or shogi/, 'play', STARTER, '--game', 'go'],
  [/not PATH=LOCAL/, 'check', STARTER, '--file', 'nn.bin'],
  ...['-1', '1e3', 2 ** 53].map((seed) => [/--seed.*whole number/, 'run', STARTER, '--seed', seed]),
  [/--movetime.*from 1/, 'run', STARTER, '--movetime', 0],
  [/would replace the engine/, 'instrument', STARTER, '-o', STARTER],
]) {
  test(`wrong usage: ${message.source}`, async () => {
    assertOneLine(await drydock(args), 2, message);
    assert.equal(JSON.parse((await drydock([...args, '--json'])).stdout).error.code, 'usage');
  });
}

test('output that cannot be written is a failure', async () => {
  assertOneLine(await drydock(['instrument', STARTER, '-o', '/dev/full']), 1, /No space left/);
  const full = spawnSync('sh', ['-c', '"$0" check "$1" --json >/dev/full', DRYDOCK, STARTER], {
    encoding: 'utf8',
  });
  assertOneLine(full, 1, /standard output/);
});

test('a closed standard input is an empty one', () => {
  const options = { env: { DRYDOCK_CACHE: scratchPath('cache') }, timeout: 60_000 };
  assert.equal(spawnSync('sh', ['-c', '"$0" run "$1" <&-', DRYDOCK, THINKER], options).status, 0);
});

// A small disk of the test's own, in a mount namespace that ends with the command.
function onDisk(kibibytes) {
  const disk = scratchPath('disk');
  mkdirSync(disk);
  const script = `mount -t tmpfs -o size=${kibibytes}k none "$DRYDOCK_CACHE" || exit 99
    "$0" compile "$1"; status=$?; ls -A "$DRYDOCK_CACHE/work"; exit $status`;
  return spawnSync(
    'unshare',
    ['--map-root-user', '--mount', 'sh', '-c', script, DRYDOCK, STARTER],
    { encoding: 'utf8', env: { ...process.env, DRYDOCK_CACHE: disk } },
  );
}
const canMount = spawnSync('unshare', ['--map-root-user', '--mount', 'true']).status === 0;

test(
  'a disk that fills up, at whichever step',
  { skip: !canMount && 'no mount namespaces' },
  () => {
    for (const kibibytes of [16, 200, 700, 1200]) {
      const result = onDisk(kibibytes);
      assertOneLine(result, 1, /No space left.*disk_full/);
      assert.equal(result.stdout, '');
    }
  },
);

for (const [moment, args, name, count] of [
  ['compiling', ['compile', STARTER], /^Name:\t(clang|llc)/],
  ['playing', THINKING, SANDBOX, 2],
]) {
  test(`Ctrl-C while ${moment}`, async () => {
    const { parent, children, ended, cache } = await catchInTheAct(args, name, count);
    parent.kill('SIGINT');
    assertOneLine(await ended, 'SIGINT', /Interrupted/);
    assert.deepEqual(children.filter(isAlive), []);
    assert.deepEqual(readdirSync(join(cache, 'work')), []);
  });

  test(`kill -9 while ${moment}`, async () => {
    const { parent, children, ended, cache } = await catchInTheAct(args, name, count);
    parent.kill('SIGKILL');
    await ended;
    await until(() => !children.some(isAlive));
    await succeed(['run', scripted([])], { env: { DRYDOCK_CACHE: cache } });
    assert.deepEqual(readdirSync(join(cache, 'work')), []);
  });
}

test('an engine has only its channel and no environment, and killing it voids the game', async () => {
  const saved = scratchPath('void.json');
  const args = [...THINKING, '--json', '--record', saved];
  const { children, ended } = await catchInTheAct(args, SANDBOX, 2);
  const possessions = children.map((id) => ({
    descriptors: readdirSync(`/proc/${id}/fd`).map((fd) => `${fd} ${readlinkSync(`/proc/${id}/fd/${fd}`).split(':')[0]}`),
    environment: readFileSync(`/proc/${id}/environ`, 'utf8'),
  }));
  for (const id of children) process.kill(id, 'SIGKILL');
  for (const one of possessions) assert.deepEqual(one, { descriptors: ['0 socket', '1 socket'], environment: '' });
  const { status, stdout } = await ended;
  const { error } = JSON.parse(stdout);
  assert.deepEqual([status, error.code], [1, 'sandbox_failed']);
  assert.match(error.message, /void.*(White|Black).*SIGKILL/);
  const { winner, reason } = JSON.parse(readFileSync(saved)).result;
  assert.deepEqual([winner, reason], [null, 'void']);
});

const LACKS_LIMITS = 'ASAN_OPTIONS' in process.env && 'AddressSanitizer cannot start under ulimit -v';

test('an engine does not run where its sandbox cannot be set up', { skip: LACKS_LIMITS }, async () => {
  const env = { ...process.env, DRYDOCK_CACHE: scratchPath('cache') };
  await succeed(['run', STARTER], { env });
  const script = 'ulimit -v 2000000; "$0" run "$1" </dev/null';
  assertOneLine(
    spawnSync('sh', ['-c', script, DRYDOCK, STARTER], { encoding: 'utf8', env }),
    1,
    /Cannot reserve.*not the engine's fault/,
  );
});

describe('the cache', () => {
  const cache = scratchPath('cache');
  const options = { env: { DRYDOCK_CACHE: cache }, input: 'uci\n' };
  const entries = () =>
    readdirSync(join(cache, 'builds')).map((name) => join(cache, 'builds', name));
  const runStarter = () => succeed(['run', STARTER], options);

  test('serves processes that start together, and is private', async () => {
    const [first, ...others] = await Promise.all([runStarter(), runStarter(), runStarter()]);
    assert.deepEqual(others, [first, first]);
    for (const folder of ['.', 'builds', 'work'])
      assert.equal(statSync(join(cache, folder)).mode & 0o777, 0o700);
  });

  test('builds a damaged entry again', async () => {
    const expected = await runStarter();
    for (const damage of [
      (bytes) => bytes.subarray(0, 100),
      (bytes) => bytes.fill(0xcc, 200, bytes.length - 200),
    ]) {
      for (const path of entries()) writeFileSync(path, damage(readFileSync(path)));
      assert.deepEqual(await runStarter(), expected);
    }
  });

  test('compiles only what an edit changed', async () => {
    const before = entries().length;
    const edited = readFileSync(STARTER);
    edited.write('READYOK', edited.lastIndexOf('readyok'));
    await succeed(['run', save(edited)], options);
    // The part that holds the data, and the linked whole.
    assert.equal(entries().length, before + 2);
  });
});
