// The core's check against `drydock check`, on whole engines and on seeded damage to them.
//
//   DRYDOCK_SEEDS    seeds and ranges, such as 7,100-199
//   DRYDOCK_ENGINES  a folder of more .wasm files to damage
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { randomProgram } from '../differential/program.js';
import { Random, seedsIn, times } from '../differential/random.js';
import { bundled } from '../support/engines.js';
import { assemble } from '../support/wat.js';
import { checkEverywhere } from './compare.js';
import { DEVICES, engineOf } from './devices.js';

const { DRYDOCK_SEEDS: seeds = '1-150', DRYDOCK_ENGINES: folder } = process.env;
const small = (fields, body = '') =>
  assemble(`(module (memory 1) ${fields} (func (export "_start") ${body}))`, ['--no-check']);

function damaged(random, wasm) {
  const bytes = Buffer.from(wasm);
  // The sections before the code are a small part of a file, and have most of the rules.
  const at = () => random.between(8, (random.oneIn(3) ? Math.min(600, bytes.length) : bytes.length) - 1);
  random.choose([
    [4, () => (bytes[at()] = random.below(256))],
    [2, () => (bytes[at()] ^= 1 << random.below(8))],
    [
      2,
      () =>
        (bytes[at()] = random.pick([
          0x00, 0x01, 0x05, 0x0b, 0x0c, 0x0e, 0x0f, 0x1a, 0x1b, 0x40, 0x6f, 0x70, 0x7b, 0x7f, 0xd1, 0xfc, 0xfd,
        ])),
    ],
    [1, () => times(4, () => (bytes[at()] = bytes[at()]))],
  ]);
  return random.oneIn(30) ? bytes.subarray(0, at()) : bytes;
}

test('the check is the same everywhere', async (context) => {
  const devices = await Promise.all(DEVICES.map(([, open]) => open(context)));
  const paths = [
    ...['starter-chess', 'neural', 'float', 'warden-shogi'].map(bundled),
    ...(folder ? globSync(`${folder}/*.wasm`) : []),
  ];
  const modules = [
    ...paths.map((path) => readFileSync(path)),
    ...[1, 2].map((seed) => assemble(randomProgram(new Random(seed), { vectors: true }).text)),
  ];

  await context.test('on engines, with every figure', async () => {
    for (const wasm of modules) await checkEverywhere(devices, engineOf(wasm));
  });

  await context.test('on data files', async () => {
    const codeFor = async (...files) => (await checkEverywhere(devices, engineOf(modules[0], files))).error?.code;
    assert.equal(await codeFor(['eval/nn.bin', Buffer.alloc(3 << 20)], ['book', '']), undefined);
    for (const path of ['../x', '/x', 'a//b', 'café', 'a b'])
      assert.equal(await codeFor([path, 'x']), 'rejected_files');
    assert.equal(await codeFor(['a', 'x'], ['a/b', 'x']), 'rejected_files');
    assert.equal(await codeFor(['a', Buffer.alloc(8 << 20)], ['b', 'x']), 'rejected_files');
    assert.equal(await codeFor(...times(17, (n) => [`f${n}`, 'x'])), 'rejected_files');
  });

  await context.test('on sums that pass 32 bits', async () => {
    const overrun = await checkEverywhere(devices, engineOf(small('(data (i32.const -1) "ab")')));
    assert.match(overrun.warnings[0], /a segment does not fit/);
    const locals = Buffer.from('0061736d01000000010401600000030201000a0c010a02017fffffffff0f7e0b', 'hex');
    for (const [wasm, code] of [
      [locals, 'rejected_control'],
      [small('(table 2 funcref) (table 0xffffffff funcref)'), 'rejected_table'],
    ])
      for (const device of devices) assert.equal((await device.check(engineOf(wasm))).error.code, code);
  });

  await context.test('on the heights and types of dead code', async () => {
    const bodies = [
      'select',
      'select drop',
      'i64.const 0 i32.const 0 select i32.eqz drop',
      'ref.is_null drop',
      'ref.null func i32.const 0 select drop',
      '(block (result i32 i64) unreachable br_if 0) drop drop',
      '(block (result f32) (block (result i32) unreachable br_table 0 1) drop f32.const 0) drop',
      '(block (result f32) (block (result i32) unreachable i32.const 0 i32.const 0 br_table 0 1) drop f32.const 0) drop',
      '(if (result i32) (then i32.const 1)) drop',
    ];
    const verdicts = [];
    for (const body of bodies)
      verdicts.push((await checkEverywhere(devices, engineOf(small('', `unreachable ${body}`)), body)).ok);
    assert.deepEqual(verdicts, [false, true, false, true, false, true, true, false, false]);
  });

  await context.test('on damaged engines', async () => {
    const codes = {};
    for (const seed of seedsIn(seeds)) {
      const random = new Random(seed);
      const { error } = await checkEverywhere(devices, engineOf(damaged(random, random.pick(modules))), `seed ${seed}`);
      codes[error?.code ?? 'accepted'] = (codes[error?.code ?? 'accepted'] ?? 0) + 1;
    }
    context.diagnostic(JSON.stringify(codes));
    assert.ok(codes.accepted > 0 && codes.rejected_invalid > 0 && codes.rejected_feature > 0);
  });
});
