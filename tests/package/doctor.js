// `drydock doctor` on a sound machine, and with each thing that it checks taken away.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { save, scratchPath } from '../support/scratch.js';
import { apart, ask, BUILD, LACKS_MOUNTS, PREFIX } from './installation.js';

const withState = ({ checks }, wanted) => checks.filter(({ state }) => state === wanted).map(({ name }) => name);
const checkOf = ({ checks }, wanted) => checks.find(({ name }) => name === wanted);

/** Another installation, which lacks `files`. A program finds its own by its real path, so those are copies. */
function lacking(...files) {
  const prefix = scratchPath('damaged');
  execFileSync('cp', ['-rs', PREFIX, prefix]);
  for (const file of ['bin/drydock', ...files]) rmSync(join(prefix, file), { force: true });
  copyFileSync(join(PREFIX, 'bin/drydock'), join(prefix, 'bin/drydock'));
  return prefix;
}

function withoutCall(name) {
  // The build's folder is hidden, and with it the toolchain's libraries.
  const program = scratchPath('without');
  copyFileSync(join(BUILD, 'tests/without'), program);
  return ['env', `LD_LIBRARY_PATH=${PREFIX}/libexec/drydock/toolchain/lib`, program, name];
}

let sound;
const soundReport = () => (sound ??= ask(['doctor']));

test('a sound machine passes, with a real turn last', async () => {
  const report = await soundReport();
  assert.equal(report.ok, true, JSON.stringify(report));
  const starter = await ask(['run', 'starter'], { input: 'uci\n' });
  assert.deepEqual(report.checks.at(-1), {
    name: 'engine', needed: true, state: 'ok', hint: null,
    detail: `Compiled the starter, which answered in ${starter.turns[1].instructions} instructions`,
  });
});

const NEEDED = {
  processor: [() => ({ env: { DRYDOCK_CPU_LEVEL: 5 } }), /2 to 4/],
  seccomp: [() => ({ through: withoutCall('seccomp') }), /CONFIG_SECCOMP_FILTER/],
  addresses: [() => ({ through: ['prlimit', '--as=4000000000'] }), /ulimit -v/],
  compiler: [() => ({ prefix: lacking('libexec/drydock/toolchain/bin/llc') }), /Install Drydock again/],
  cache: [() => ({ env: { DRYDOCK_CACHE: join(save(''), 'cache') } }), /DRYDOCK_CACHE/],
  engine: [() => ({ prefix: lacking('libexec/drydock/drydock-passes.so') }), /Install Drydock again/],
};
for (const [name, [options, hint]] of Object.entries(NEEDED)) {
  test(`it fails without what "${name}" checks`, async () => {
    const report = await ask(['doctor'], options());
    assert.equal(report.error.code, 'machine_unfit');
    assert.deepEqual(report.checks.filter(({ needed, state }) => needed && state === 'lacking').map((check) => check.name), [name]);
    assert.deepEqual(withState(report, 'skipped'), name === 'engine' ? [] : ['engine']);
    assert.match(checkOf(report, name).hint, hint);
  });
}

test('it passes without the optional things, and names each', async () => {
  const report = await ask(['doctor'], {
    prefix: lacking('share/drydock/web/index.html', 'libexec/drydock/drydock-queue'),
    through: withoutCall('landlock_create_ruleset'),
    env: { SSL_CERT_FILE: scratchPath('none'), WASI_SDK_PATH: scratchPath('none') },
  });
  assert.equal(report.ok, true);
  assert.deepEqual(withState(report, 'lacking').filter((name) => name !== 'pgn-extract'), ['landlock', 'site', 'certificates', 'wasi', 'libnats']);
});

test("it misses the system's packages", { skip: LACKS_MOUNTS }, async () => {
  const libnats = execFileSync('sh', ['-c', 'realpath /usr/lib/x86_64-linux-gnu/libnats.so'], { encoding: 'utf8' }).trim();
  const report = await ask(['doctor'], {
    hidden: ['/usr/share/pgn-extract', '/usr/lib/wasm32-wasi'],
    swaps: checkOf(await soundReport(), 'libnats').state === 'ok' ? { [libnats]: save('') } : {},
    env: { DRYDOCK_CPU_LEVEL: 5 },
  });
  assert.deepEqual(withState(report, 'lacking').filter((name) => name !== 'landlock'), ['processor', 'wasi', 'libnats', 'pgn-extract']);
});

test('people get the finding and its remedy', async () => {
  const shared = scratchPath('shared');
  mkdirSync(shared);
  execFileSync('chmod', ['777', shared]);
  const program = apart([join(PREFIX, 'bin/drydock'), 'doctor'], { env: { DRYDOCK_CACHE: shared } });
  assert.equal(await program.ended, 1);
  assert.match(program.stdout, /^Needed\n[^]* lacking cache +.*only you can write to\n +Remove it[^]*\nOptional\n[^]* skipped engine/);
});
