// The benchmark, on searches too short to time. Wasmer is left out, as it would have to be fetched.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { chart } from '../../bench/chart.ts';
import { FULL_TANK, meter } from '../../bench/meter.ts';
import { TIMED, TRAINING } from '../../bench/positions.ts';
import { geometricMean, RATIOS } from '../../bench/ratios.ts';
import { BUILD, ROOT } from '../../bench/tools.ts';
import { meter as naiveMeter } from '../differential/meter.js';
import { succeed } from '../support/drydock.js';
import { scratchPath } from '../support/scratch.js';
import { assemble, importWasi, quote } from '../support/wat.js';

const EXAMPLES = resolve(BUILD, 'bench/engines');

function bench(...options) {
  const out = scratchPath('out');
  const { status, stderr } = spawnSync(process.execPath,
    [join(ROOT, 'bench/main.ts'), '--depth=2', '--repeat=1', `--out=${out}`, ...options],
    { encoding: 'utf8' });
  const report = () => {
    assert.equal(status, 0, stderr);
    return JSON.parse(readFileSync(join(out, 'results.json')));
  };
  return { status, stderr, report };
}

test('every example finds its game and searches the same tree as its native twin', () => {
  const { engines } = bench('--contestants=v8,native').report();
  assert.deepEqual(engines.map(({ engine, game }) => `${engine} ${game}`),
    ['float chess', 'neural chess', 'starter-chess chess', 'starter-shogi shogi']);
  assert.ok(engines.every(({ timings }) => timings.v8.seconds > 0 && timings.native.seconds > 0));
});

test('a twin that searches another tree fails the run', () => {
  const folder = scratchPath('engines');
  mkdirSync(folder);
  copyFileSync(join(EXAMPLES, 'float.wasm'), join(folder, 'odd.wasm'));
  copyFileSync(join(EXAMPLES, 'neural.native'), join(folder, 'odd.native'));
  const { status, stderr } = bench(`--engines=${folder}`, '--contestants=v8,native');
  assert.equal(status, 1);
  assert.match(stderr, /node counts or moves differ/);
});

// It imports its memory, and answers every input with the content of a data file.
const PARROT = `(module ${importWasi('fd_read', 'fd_write')}
  (import "wasi_snapshot_preview1" "path_open"
    (func $path_open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
  (import "env" "memory" (memory 1))
  (data (i32.const 0) ${quote([0, 1, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 16, 0, 0])})
  (data (i32.const 32) "book/reply")
  (func (export "_start")
    (drop (call $path_open (i32.const 3) (i32.const 0) (i32.const 32) (i32.const 10) (i32.const 0)
      (i64.const 2) (i64.const 0) (i32.const 0) (i32.const 16)))
    (drop (call $fd_read (i32.load (i32.const 16)) (i32.const 0) (i32.const 1) (i32.const 4)))
    (loop
      (drop (call $fd_read (i32.const 0) (i32.const 8) (i32.const 1) (i32.const 16)))
      (drop (call $fd_write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 20)))
      (br_if 0 (i32.load (i32.const 16))))))`;

test('each runtime gives an engine its data files', () => {
  const folder = scratchPath('engines');
  mkdirSync(join(folder, 'parrot.files/book'), { recursive: true });
  writeFileSync(join(folder, 'parrot.wasm'), assemble(PARROT));
  writeFileSync(join(folder, 'parrot.files/book/reply'),
    'uciok\nreadyok\ninfo nodes 7\nbestmove e2e4\n');
  const contestants = ['drydock', 'quick', 'v8', 'wasm2c'];
  const { engines: [parrot] } =
    bench(`--engines=${folder}`, `--contestants=${contestants}`).report();
  assert.deepEqual(Object.keys(parrot.timings), contestants);
  assert.equal(parrot.nodes, 7 * TIMED.chess.length);
});

test("the peers' meter charges what the naive meter does, and fixes NaNs", () => {
  const engine = assemble(`(module (memory 1)
    (func $step (param i32) (result i32)
      (if (i32.rem_u (local.get 0) (i32.const 3))
        (then (memory.fill (i32.const 0) (i32.const 1) (local.get 0)))
        (else (drop (memory.grow (i32.const 20)))))
      (i32.sub (local.get 0) (i32.const 1)))
    (func (export "_start") (local i32)
      (local.set 0 (i32.const 100))
      (block (loop (br_if 1 (i32.eqz (local.tee 0 (call $step (local.get 0))))) (br 0)) (nop)))
    (func (export "nan") (result i32)
      (i32.reinterpret_f32 (f32.add (f32.const -nan:0x123) (f32.const 1)))))`);
  const [ours, naive] = [[meter, 'meter.fuel'], [naiveMeter, 'drydock.fuel']].map(([add, name]) => {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(add(engine)));
    exports[name].value = FULL_TANK;
    exports._start();
    return { nan: exports.nan(), spent: FULL_TANK - exports[name].value };
  });
  assert.deepEqual(ours, naive);
  assert.equal(ours.nan, 0x7fc00000);
});

test('every position is legal and unfinished, and none that is timed is trained on', async () => {
  for (const game of ['chess', 'shogi']) {
    for (const position of [...TIMED[game], ...TRAINING[game]]) {
      const { reason } = await succeed(['judge', '--game', game, ...position.split(' ').slice(3)]);
      assert.equal(reason, 'unfinished', position);
    }
    assert.ok(!TIMED[game].some((position) => TRAINING[game].includes(position)));
  }
});

test('throughput is taken against the faster peer, engine by engine', () => {
  const result = (engine, drydock, v8, wasmer) => ({
    engine,
    timings: { drydock: { seconds: drydock }, v8: { seconds: v8 }, wasmer: { seconds: wasmer } },
  });
  const results = [result('a<b', 1, 2, 5), result('c', 1, 9, 8)];
  assert.equal(geometricMean(results, RATIOS.speedOverFasterPeer).toFixed(6), '4.000000');
  assert.equal(geometricMean(results, RATIOS.timeOverNative), undefined);
  assert.match(chart(results), />4\.00×<.*>a&#60;b</s);
});
