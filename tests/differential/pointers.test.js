// Hot code learns from one access that others through the same pointer cannot fault or wrap. These
// functions make several, and each is tried with pointers that put one of them on an edge of memory.
//
//   DRYDOCK_SEEDS  seeds and ranges, such as 7,100-199
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { CPU_LEVELS, lacksLevel } from '../support/drydock.js';
import { AT_ONCE } from '../support/pool.js';
import { importWasi, quote } from '../support/wat.js';
import { Random, seedsIn, times } from './random.js';
import { Trial } from './trial.js';

process.env.DRYDOCK_COMPILED = '1';

const PAGE = 65_536;
const FUNCTIONS = 60;
const CASES = 500;
// The bytes at each end of memory that accesses can reach.
const EDGE = 256;
const IO = PAGE / 2;

const LOADS = [
  [1, 'i64.load8_s'], [2, 'i64.load16_u'], [4, 'i64.load32_u'], [8, 'i64.load'],
  [16, 'v128.load', 'i64x2.extract_lane 1'], [4, 'v128.load32_splat', 'i64x2.extract_lane 1'],
  [8, 'v128.load64_zero', 'i64x2.extract_lane 0'],
];
const STORES = [
  [1, 'i64.store8'], [4, 'i64.store32'], [4, 'i64.store32'], [8, 'i64.store'],
  [16, 'v128.store', 'i64x2.splat'], [2, 'v128.store16_lane', 'i64x2.splat', '5'],
];

// compiler-rt's 128-bit product, which hot code turns into one instruction.
const PRODUCT = `(func $product (param $to i32) (param $a i64) (param $b i64)
  (local $lows i64) (local $first i64) (local $second i64)
  (local.set $lows (i64.mul ${low('a')} ${low('b')}))
  (local.set $first (i64.add ${high('lows')} (i64.mul ${low('a')} ${high('b')})))
  (local.set $second (i64.add ${low('first')} (i64.mul ${high('a')} ${low('b')})))
  (i64.store offset=8 (local.get $to)
    (i64.add (i64.mul ${high('a')} ${high('b')}) (i64.add ${high('first')} ${high('second')})))
  (i64.store (local.get $to) (i64.or (i64.shl (local.get $second) (i64.const 32)) ${low('lows')})))`;

function low(name) {
  return `(i64.and (local.get $${name}) (i64.const 0xffffffff))`;
}

function high(name) {
  return `(i64.shr_u (local.get $${name}) (i64.const 32))`;
}

const MIX = 'global.get $sum i64.const 0x9e3779b97f4a7c15 i64.mul i64.add global.set $sum';

// `bias` moves all of a function's sums, so that its good pointers are negative or far up.
function randomFunction(random) {
  const bias = random.pick([0, 0, 0, 0, 1024, -1024, 3 << 20, -(3 << 20), 2 ** 31]);
  const reaches = [];
  function place(size, offset = random.pick([0, 4 * random.below(12)])) {
    const addend = bias + random.pick([0, 4 * random.between(-12, 12)]);
    reaches.push({ addend, offset, size });
    return [`local.get $p i32.const ${addend | 0} i32.add`, `offset=${offset}`];
  }
  function load(use) {
    const [size, name, scalar = ''] = random.pick(LOADS);
    const [address, offset] = place(size);
    return `${address} ${name} ${offset} ${scalar} ${use}`;
  }
  function store() {
    const [size, name, vector = '', lane = ''] = random.pick(STORES);
    const [address, offset] = place(size);
    return `${address} global.get $sum ${vector} ${name} ${offset} ${lane}`;
  }
  const statements = (depth) => times(random.between(1, 3), () => random.choose([
    [4, () => load(MIX)],
    [2, () => load('drop')],
    [5, store],
    [1, () => `${place(16, 0)[0]} global.get $sum global.get $sum i64.const 29 i64.rotl call $product`],
    [1, () => 'call $say'],
    [depth, () => `local.get $flags i32.const ${1 << random.below(4)} i32.and
      if ${statements(depth - 1)} else ${random.oneIn(2) ? statements(depth - 1) : ''} end`],
  ])).join('\n');
  const body = `${store()} ${statements(2)} ${statements(1)}`;
  return { text: `(func (type $case) (param $p i32) (param $flags i32) ${body})`, reaches };
}

// A case is a line of hexadecimal digits, written as the letters from @: pointer, function, flags.
function moduleOf(random, functions, grows) {
  const noise = () => quote(times(EDGE, () => random.below(256)));
  return `(module ${importWasi('fd_read', 'fd_write')}
    (type $case (func (param i32 i32)))
    (memory (export "memory") 1)
    (data (i32.const 0) ${noise()}) (data (i32.const ${PAGE - EDGE}) ${noise()})
    (data (i32.const ${IO}) ${quote(new Uint32Array([IO + 32, 32, IO + 64, 8]).buffer)})
    (global $sum (mut i64) (i64.const 0x243f6a8885a308d3))
    (table funcref (elem ${times(functions.length, (n) => n + 2).join(' ')}))
    ${functions.map(({ text }) => text).join('\n')}
    ${PRODUCT}
    (func $say (i64.store (i32.const ${IO + 64}) (global.get $sum))
      (drop (call $fd_write (i32.const 1) (i32.const ${IO + 8}) (i32.const 1) (i32.const ${IO + 16}))))
    (func $number (param $at i32) (param $digits i32) (result i32) (local $value i32)
      (loop
        (local.set $value (i32.add (i32.shl (local.get $value) (i32.const 4))
          (i32.and (i32.load8_u offset=${IO + 32} (local.get $at)) (i32.const 15))))
        (local.set $at (i32.add (local.get $at) (i32.const 1)))
        (br_if 0 (local.tee $digits (i32.sub (local.get $digits) (i32.const 1)))))
      (local.get $value))
    (func $mix_edge (param $at i32)
      (loop (i64.load (local.get $at)) ${MIX}
        (br_if 0 (i32.and (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const ${EDGE - 1})))))
    (func (export "_start")
      (drop (memory.grow (i32.const ${Number(grows)})))
      (loop
        (drop (call $fd_read (i32.const 0) (i32.const ${IO}) (i32.const 1) (i32.const ${IO + 16})))
        (call_indirect (type $case) (call $number (i32.const 0) (i32.const 8))
          (call $number (i32.const 10) (i32.const 1)) (call $number (i32.const 8) (i32.const 2)))
        (call $mix_edge (i32.const 0))
        (call $mix_edge (i32.const ${(grows ? 2 : 1) * PAGE - EDGE}))
        (call $say)
        (br 0))))`;
}

function randomCase(random, functions, end) {
  const index = random.below(functions.length);
  const { addend, offset, size } = random.pick(functions[index].reaches);
  const edge = random.pick([0, 0, -offset, end - offset - size, end - offset - size]);
  const inward = edge > 0 ? -1 : 1;
  const pointer = edge - addend + inward * random.pick([-1, 0, 0, random.below(64), 100]);
  const digits = (number, count) => (number >>> 0).toString(16).padStart(count, '0');
  return `${digits(pointer, 8)}${digits(index, 2)}${digits(random.below(16), 1)}`
    .replace(/./g, (digit) => String.fromCharCode(64 + parseInt(digit, 16)));
}

// Each script runs up to the first case that crashes.
function scriptsOf(cases, oracle) {
  const scripts = [];
  while (cases.length > 0) {
    const { turns } = oracle({ lines: cases, movetime: 1 });
    scripts.push({ lines: cases.splice(0, turns.length - 1), movetime: 1 });
  }
  return scripts;
}

let level = CPU_LEVELS[0];
for (const higher of CPU_LEVELS) if (!await lacksLevel(higher)) level = higher;

describe('hot code faults exactly where V8 does', { concurrency: AT_ONCE }, () => {
  for (const seed of seedsIn(process.env.DRYDOCK_SEEDS ?? '1-4')) {
    test(`on seed ${seed}`, async () => {
      const random = new Random(seed);
      const grows = seed % 2 === 0;
      const functions = times(FUNCTIONS, () => randomFunction(random));
      const cases = times(CASES, () => randomCase(random, functions, (grows ? 2 : 1) * PAGE));
      const trial = new Trial(`pointers ${seed}`, moduleOf(random, functions, grows),
        (oracle) => scriptsOf(cases, oracle));
      const crashes = trial.scripts.length;
      assert.ok(crashes > CASES / 5 && crashes < CASES * 4 / 5, `${crashes} cases crash`);
      await trial.runNatively(level);
    });
  }
});
