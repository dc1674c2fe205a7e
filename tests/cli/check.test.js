// `drydock check`: each rule of admission, from both sides where it is a limit.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { Random } from '../differential/random.js';
import { bytesOf, sized, unsigned } from '../support/bytes.js';
import { check, drydock, drydockJson } from '../support/drydock.js';
import { bundled } from '../support/engines.js';
import { inPool } from '../support/pool.js';
import { save } from '../support/scratch.js';
import { assemble } from '../support/wat.js';

const MiB = 2 ** 20;
const text = (fields, body = '', flags = []) =>
  assemble(`(module ${fields} (func (export "_start") ${body}))`, flags);
const withMemory = (fields, body, flags) => text(`${fields} (memory 1)`, body, flags);
const many = (count, piece) => `${piece} `.repeat(count);
const custom = (module, size) => bytesOf(module, 0, sized(0, Buffer.alloc(size - 1)));

/** A module whose first function, _start, has this body, and the others `more`. */
function raw(body, { types = [[0x60, 0, 0]], more = [] } = {}) {
  const section = (id, entries) => [id, sized(unsigned(entries.length), entries)];
  const bodies = [body, ...more];
  return bytesOf(
    0,
    Buffer.from('asm'),
    1,
    0,
    0,
    0,
    section(1, types),
    section(
      3,
      bodies.map(() => 0),
    ),
    section(5, [[0, 1]]),
    section(7, [[sized(Buffer.from('_start')), 0, 0]]),
    section(
      10,
      bodies.map((code) => sized(code, 0x0b)),
    ),
  );
}
const locals = (count) => [1, unsigned(count), 0x7f];
const repeated = (count, bytes) => Buffer.alloc(count * bytes.length, Buffer.from(bytes));
const WIDE_TYPE = [0x60, 0, 64, repeated(64, [0x7f])];

const LIMITS = [
  ['memory', /Pages of memory/, 512, (n) => text(`(memory ${n})`)],
  [
    'table',
    /Table entries/,
    65_536,
    (n) => withMemory(`(table 1 externref) (table ${n - 1} funcref)`),
  ],
  ['control', /Types/, 1024, (n) => raw([0], { types: Array(n).fill([0x60, 0, 0]) })],
  [
    'control',
    /Parameters or results/,
    64,
    (n) => withMemory(`(type (func (result ${many(n, 'i64')})))`),
  ],
  ['control', /Nested blocks/, 4096, (n) => raw([0, repeated(n, [3, 0x40]), repeated(n, [0x0b])])],
  ['control', /Locals in one function/, 50_000, (n) => raw(locals(n))],
  [
    'control',
    /Targets of one br_table/,
    65_520,
    (n) => raw([0, 0x41, 0, 0x0e, unsigned(n), Buffer.alloc(n + 1)]),
  ],
  // 2,500 entries, times 3,999 open blocks and 1.
  [
    'control',
    /br_table targets times/,
    2499,
    (n) =>
      raw([
        0,
        repeated(3999, [2, 0x40]),
        0x41,
        0,
        0x0e,
        unsigned(n),
        Buffer.alloc(n + 1),
        repeated(3999, [0x0b]),
      ]),
  ],
  // 1,000 types, times 3 values and 1.
  [
    'control',
    /Multi-value blocks/,
    25_000,
    (n) =>
      raw([0, 0, repeated(n, [2, 1, 0, 0x0b, 0])], {
        types: [[0x60, 0, 0], ...Array(999).fill([0x60, 1, 0x7f, 2, 0x7f, 0x7f])],
      }),
  ],
  [
    'too_large',
    /Locals in all/,
    1_000_000,
    (n) => raw(locals(n - 990_000), { more: Array(20).fill(locals(49_500)) }),
  ],
  ['too_large', /WASM too large/, 4 * MiB, (n) => custom(raw([0]), n - raw([0]).length - 5)],
];

const REFUSALS = [
  ['invalid', /is empty/, Buffer.alloc(0)],
  ['invalid', /cut short.*code section/, raw([0]).subarray(0, -1)],
  ['invalid', /type mismatch in i32.eqz.*function 0, at byte 0x2a/, raw([0, 0x42, 0, 0x45, 0x1a])],
  ['invalid', /0xe0 is not an instruction/, raw([0, 0xe0, 0])],
  ['invalid', /an else has no if/, raw([0, 2, 0x40, 5, 0x0b])],
  ['invalid', /exactly one type/, raw([0, 0, 0x1c, 0, 0x1a])],
  ['invalid', /No function is exported as _start/, assemble('(module (memory 1))')],
  ['invalid', /_start has type \(i32\) -> \(\)/, withMemory('', '(param i32)')],
  [
    'feature',
    /table instructions.*table\.get/,
    withMemory('(table 1 funcref)', '(drop (table.get (i32.const 0)))'),
  ],
  ['feature', /passive data/, withMemory('(data "x")')],
  ['feature', /threads.*atomic\.fence/, raw([0, 0xfe, 3, 0])],
  ['feature', /tail calls.*return_call/, raw([0, 0x12, 0])],
  ['feature', /exceptions/, withMemory('(tag)', '', ['--enable-exceptions'])],
  ['feature', /GC/, raw([0, 0xfb, 0, 0])],
  ['feature', /GC/, raw([1, 1, 0x63, 0x70])],
  ['feature', /relaxed SIMD/, raw([0, 0, 0xfd, unsigned(0x100)])],
  ['feature', /wide arithmetic/, raw([0, 0, 0xfc, 0x13])],
  ['memory', /no memory/, text('')],
  ['memory', /second memory/, withMemory('(memory 1)', '', ['--enable-multi-memory'])],
  ['memory', /shared/, text('(memory 1 1 shared)', '', ['--enable-threads'])],
  ['memory', /64-bit/, text('(memory i64 1)', '', ['--enable-memory64'])],
  ['import', /"abort\\n" from "env"/, withMemory('(import "env" "abort\\n" (func))')],
  ['import', /neither a function nor the memory/, withMemory('(import "env" "g" (global i32))')],
  [
    'import',
    /fd_close is imported as \(\) -> \(\), but its type is \(i32\) -> \(i32\)/,
    withMemory('(import "wasi_snapshot_preview1" "fd_close" (func))'),
  ],
  ['start', /start section/, withMemory('(func $early) (start $early)')],
  // Each call leaves 64 values, so the operand stack would outgrow the check's memory.
  [
    'too_large',
    /Too much code to check/,
    raw([0, repeated(400_000, [2, 1, 0, 0x0b])], { types: [[0x60, 0, 0], WIDE_TYPE] }),
  ],
];

function assertRefused({ ok, error }, kind, message) {
  assert.equal(ok, false);
  assert.equal(error.code, `rejected_${kind}`, error.message);
  assert.match(error.message, message);
  assert.match(error.hint, /\w/);
}

describe('a module', () => {
  for (const [kind, message, most, make] of LIMITS) {
    test(`may reach the limit of ${message.source}, and not pass it`, async () => {
      assert.equal((await check(save(make(most)))).error, undefined);
      assertRefused(await check(save(make(most + 1))), kind, message);
    });
  }
  for (const [kind, message, bytes] of REFUSALS) {
    test(`is refused for ${message.source}`, async () =>
      assertRefused(await check(save(bytes)), kind, message));
  }
});

describe('data files', () => {
  const checkWith = (files) =>
    drydockJson([
      'check',
      bundled('starter-chess'),
      ...files.flatMap(([path, size = 1]) => [
        '--file',
        `${path}=${save(Buffer.alloc(size), 'a=b')}`,
      ]),
    ]);
  const sixteen = Array.from({ length: 16 }, (_, n) => [`net/${n}.bin`, MiB / 2]);

  test('are listed, up to their limits', async () => {
    const { files } = await checkWith(sixteen);
    assert.deepEqual(
      files.map(({ path, bytes }) => [path, bytes]),
      sixteen,
    );
  });
  for (const [message, files] of [
    [/Data files: 17/, [...sixteen, ['more', 0]]],
    [/8\.0 MiB in all/, [['a', 8 * MiB], ['b']]],
    [/Two data files/, [['a'], ['a']]],
    [/both a data file and the folder/, [['a/b'], ['a']]],
    ...['', '/a', 'a/', '../a', './a', 'a b', 'é'].map((path) => [/not a valid path/, [[path]]]),
  ]) {
    test(`are refused: ${files.at(-1)[0]}`, async () =>
      assertRefused(await checkWith(files), 'files', message));
  }
});

test('the report has the hash, the headroom and the docking fee', async () => {
  const bytes = text('(memory 255) (table 7 funcref)');
  const report = await check(save(bytes));
  assert.equal(report.rawSha256, createHash('sha256').update(bytes).digest('hex'));
  assert.deepEqual(report.limits.tableEntries, { used: 7, limit: 65_536 });
  assert.deepEqual(
    [report.docking.memoryBytes, report.docking.unitsPerMove],
    [16 * MiB, 1_875_000_000],
  );
  assert.deepEqual(report.warnings, []);
  assert.match((await drydock(['check', save(bytes)])).stdout, /47% of each move \(1,875 CYC/);
});

test('2 MiB of code brings a warning, and 2 MiB of anything else does not', async () => {
  assert.match((await check(save(raw([0, Buffer.alloc(2 * MiB, 1)])))).warnings[0], /tinyai\.run/);
  assert.deepEqual((await check(save(custom(raw([0]), 2 * MiB)))).warnings, []);
});

test('a damaged engine is accepted only when V8 finds it valid, and never crashes the check', async () => {
  const random = new Random(1);
  const original = readFileSync(bundled('starter-chess'));
  const mutants = Array.from({ length: 600 }, (_, n) => {
    const bytes = Buffer.from(original);
    // Half of the damage goes to the small sections at the front.
    bytes[random.below(n % 2 ? 1000 : bytes.length)] = random.below(256);
    return bytes;
  });
  const codes = await inPool(mutants, async (bytes) => {
    const { error } = await check(save(bytes));
    if (!error) assert.ok(WebAssembly.validate(bytes));
    return error?.code;
  });
  for (const code of [undefined, 'rejected_invalid', 'rejected_feature', 'rejected_import']) {
    assert.ok(codes.includes(code), `no mutant gave ${code}`);
  }
});
