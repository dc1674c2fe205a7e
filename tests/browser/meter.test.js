// The core's meter against the oracle that Drydock's own is held to, and at the limits of a device.
//
//   DRYDOCK_SEEDS  seeds and ranges, such as 7,100-199
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { differences, oracleFor } from '../differential/oracle.js';
import { randomProgram } from '../differential/program.js';
import { Random, seedsIn } from '../differential/random.js';
import { scriptsFor } from '../differential/scripts.js';
import { sweepProgram } from '../differential/sweep.js';
import { burn, engine, MILLISECOND, READ, scripted } from '../support/engines.js';
import { assemble } from '../support/wat.js';
import { DEVICES, engineAt, engineOf, inNode, scriptOf } from './devices.js';

const MAX_DEPTH = 24_000;
const started = (body, options) => [scriptOf(), engineAt(engine(body, options))];

function trialOf(name, text, makeScripts) {
  const wasm = assemble(text);
  const oracle = oracleFor(wasm);
  return { name, wasm, scripts: makeScripts(oracle).map((script) => ({ ...script, expected: oracle(script) })) };
}

const sweep = sweepProgram();
const trials = [
  trialOf('every operator', sweep.text, () => sweep.scripts),
  ...seedsIn(process.env.DRYDOCK_SEEDS ?? '212').map((seed) => {
    const random = new Random(seed);
    const { text, caseCount } = randomProgram(random, { vectors: seed % 4 !== 0 });
    return trialOf(`seed ${seed}`, text, (oracle) => scriptsFor(random, caseCount, oracle));
  }),
];

// The meter gives a function a local of its own for each type that these use.
const EVERY_SCRATCH = `(drop (i32.div_u (i32.const 1) (i32.const 1))) (drop (i64.div_u (i64.const 1) (i64.const 1)))
  (drop (f32.sqrt (f32.const 1))) (drop (f64.sqrt (f64.const 1))) (drop (f32x4.sqrt (v128.const i64x2 0 0)))`;

/** Recursion of `frames` calls, each of which keeps `vectors` locals alive. It runs often enough to be optimised. */
function recursion(vectors, frames) {
  const each = (code) => Array.from({ length: vectors }, (_, n) => code(n)).join(' ');
  return started(
    `(local $rounds i32) (loop (global.set $left (i32.const ${frames})) (call $dive)
    (br_if 0 (i32.lt_u (local.tee $rounds (i32.add (local.get $rounds) (i32.const 1))) (i32.const 200))))`,
    {
      fields: `(global $left (mut i32) (i32.const 0)) (func $dive ${each(() => '(local v128)')}
      ${each((n) => `(local.set ${n} (v128.load (i32.const ${4096 + 16 * n})))`)}
      (global.set $left (i32.sub (global.get $left) (i32.const 1))) (if (global.get $left) (then (call $dive)))
      ${EVERY_SCRATCH}
      ${each((n) => `(v128.store (i32.const ${4096 + 16 * n}) (local.get ${n}))`)})`,
    },
  );
}

// _start weighs 13, and $dive 10 and its vectors.
const mostFrames = (vectors) => Math.floor((MAX_DEPTH - 13) / (10 + vectors));

for (const [name, open] of DEVICES) {
  test(`in ${name}`, async (context) => {
    const device = await open(context);

    for (const { name: program, wasm, scripts } of trials) {
      await context.test(`counts and results are the oracle's, on ${program}`, async () => {
        for (const { lines, movetime, expected } of scripts)
          assert.deepEqual(differences(expected, await device.run(scriptOf(lines, { movetime }), engineOf(wasm))), []);
      });
    }

    await context.test('the greatest call depth fits the stack, and one call more is a crash', async () => {
      for (const vectors of [0, 20, 500]) {
        assert.equal((await device.run(...recursion(vectors, mostFrames(vectors)))).end, 'waiting');
        assert.match((await device.run(...recursion(vectors, mostFrames(vectors) + 1))).cause, /call depth limit/);
      }
    });

    await context.test(
      'a fault in time is a crash, and one far past the limit a timeout, whatever the path',
      async () => {
        const limit = MILLISECOND;
        const endOf = async (before, path) => {
          const body = `(local $left i32) ${READ} ${burn(before)} ${path} unreachable`;
          const fields = `(func $unwind (param i32) (if (local.get 0) (then (call $unwind (i32.sub (local.get 0) (i32.const 1))))) ${'nop '.repeat(1000)})`;
          return (await device.run(scriptOf(['go'], { movetime: 1 }), engineAt(engine(body, { fields })))).end;
        };
        const dear = (count) => '(drop (f64.sqrt (f64.const 2))) '.repeat(count);
        assert.equal(await endOf(limit - 2, ''), 'crash');
        assert.equal(await endOf(limit - 100, dear(16_000)), 'timeout');
        // Each branch passes over a place where a test could have stood.
        assert.equal(
          await endOf(limit - 100, `${dear(1000)} (block (br_if 0 (i32.const 1)) (loop))`.repeat(16)),
          'timeout',
        );
        assert.equal(await endOf(limit - 20_000, '(call $unwind (i32.const 1500))'), 'timeout');
      },
    );
  });
}

test('a device whose stack is too small makes the game void', async (context) => {
  const device = await inNode(context, { stackSizeMb: 0.4 });
  const { record, failure } = await device.play(
    { game: 'chess', seed: 1, movetime: 1, side: 'white' },
    recursion(500, mostFrames(500))[1],
    engineAt(scripted(['uciok\n', 'readyok\n'])),
  );
  assert.deepEqual(
    [record.result.reason, record.result.winner, record.result.side, failure.code],
    ['void', null, 'white', 'sandbox_failed'],
  );
});
