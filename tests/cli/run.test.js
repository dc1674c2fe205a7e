// `drydock run`: turns, time, and the shapes of code that are hard on the passes or the compiler.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { drydock, drydockJson, run, succeed } from '../support/drydock.js';
import {
  bundled,
  burn,
  engine,
  MILLISECOND,
  READ,
  READ_PRICE,
  scripted,
} from '../support/engines.js';
import { AT_ONCE } from '../support/pool.js';

const LEFT = '(local $left i32)';
const FAULT = '(drop (i32.load (i32.const -4)))';
const many = (count, piece) =>
  Array.from({ length: count }, (_, n) => piece.replaceAll('#', n).replaceAll('@', n + 1)).join(
    ' ',
  );
const endOf = async (path) => (await run(path, ['go'], { movetime: 1 })).end;

describe('input', () => {
  const typed = 'uci\nisready\nposition startpos\ngo movetime 5\n';
  const turnsFor = async (input) => (await succeed(['run', 'starter'], { input })).turns;

  test('has a turn for each line, but a position goes with the next', async () => {
    assert.deepEqual(
      (await turnsFor(typed)).map(({ input }) => input),
      ['', 'uci', 'isready', 'position startpos\ngo movetime 5'],
    );
  });
  test('is the same with CRLF, a BOM, blank lines and no last line feed', async () => {
    assert.deepEqual(
      await turnsFor(`\ufeff${typed.trim().replaceAll('\n', '\r\n\r\n')}`),
      await turnsFor(typed),
    );
  });
  for (const [cause, input] of [
    [/UTF-16/, Buffer.from(`\ufeff${typed}`, 'utf16le')],
    [/over 16\.0 MiB/, 'x'.repeat(17 << 20)],
  ]) {
    test(`is refused when it is ${cause.source}`, async () => {
      const { status, stderr } = await drydock(['run', 'starter'], { input });
      assert.equal(status, 1);
      assert.match(stderr, cause);
    });
  }
});

test('output keeps every byte in JSON, and cannot steer a terminal', async () => {
  const path = scripted([Buffer.from('\x1b[2J\xff\x00\n', 'latin1')]);
  assert.equal((await run(path, ['go'])).turns[1].output, '\x1b[2J\xff\x00\n');
  assert.ok(!(await drydock(['run', path], { input: 'go\n' })).stdout.includes('\x1b'));
});

test('the seed and the side decide what an engine draws', async () => {
  const input = 'position startpos\ngo movetime 2\n'.repeat(8);
  const moves = async (...flags) =>
    (await succeed(['run', bundled('starter-chess'), ...flags], { input })).turns;
  assert.deepEqual(await moves(), await moves('--seed', 0));
  assert.notDeepEqual(await moves(), await moves('--seed', 1));
  assert.notDeepEqual(await moves(), await moves('--second'));
});

describe('an engine ends', { concurrency: AT_ONCE }, () => {
  for (const [end, cause, body, fields] of [
    ['crash', /outside its memory/, FAULT],
    ['crash', /outside its memory/, '(memory.fill (i32.const 1) (i32.const 0) (i32.const 65536))'],
    ['crash', /divided by zero/, '(drop (i32.rem_u (i32.const 1) (i32.load (i32.const 4096))))'],
    ['crash', /unreachable/, 'unreachable'],
    ['crash', /call depth/, '(call $again)', '(func $again (call $again))'],
    ['crash', /function pointer/, '(call_indirect (i32.const 0))', '(table 1 funcref)'],
    ['crash', /segment/, '', '(table 1 funcref) (func $f) (elem (i32.const 1) $f)'],
    [
      'crash',
      /gave fd_write a pointer/,
      '(drop (call $fd_write (i32.const 1) (i32.const -1) (i32.const 1) (i32.const 8)))',
    ],
    ['exit', /status 3/, '(call $proc_exit (i32.const 3))'],
    ['exit', /returned from _start/, 'return'],
  ]) {
    test(`with ${end}: ${cause.source}`, async () => {
      const report = await run(engine(body, { fields }));
      assert.equal(report.end, end);
      assert.match(report.cause, cause);
      assert.equal(report.turns[0].instructions, null);
    });
  }
});

describe('near the limit', { concurrency: AT_ONCE }, () => {
  const spending = (count, then = '', fields = '') =>
    engine(`${LEFT} ${READ} ${burn(count - 1)} ${then}`, { fields });
  const DEAR = many(20, '(drop (f64.sqrt (f64.const 2)))');

  test('the last instruction is in time, and the next is not', async () => {
    assert.equal(await endOf(spending(MILLISECOND - READ_PRICE)), 'waiting');
    assert.equal(await endOf(spending(MILLISECOND - READ_PRICE + 1)), 'timeout');
  });
  test('a fault in time is a crash, whatever would have followed', async () => {
    assert.equal(await endOf(spending(MILLISECOND - 2, `${FAULT} ${many(1000, DEAR)}`)), 'crash');
  });

  // Each path runs over 1,000,000 instructions past the limit, with no loop, and then faults.
  for (const [path, before, body, fields] of [
    ['a straight run', 10, many(900, DEAR)],
    [
      'a chain of calls',
      10,
      '(call $f0)',
      `${many(900, `(func $f# ${DEAR} (call $f@))`)} (func $f900 ${FAULT})`,
    ],
    [
      'a chain of returns',
      1000,
      '(call $f0)',
      `${many(900, `(func $f# (call $f@) ${DEAR})`)} (func $f900)`,
    ],
    [
      'returns from a recursion',
      20_000,
      '(call $f (i32.const 1500))',
      `(func $f (param i32) (if (local.get 0) (then (call $f (i32.sub (local.get 0) (i32.const 1))))) ${DEAR})`,
    ],
    [
      'a tree of calls',
      10,
      '(call $f0)',
      `${many(22, '(func $f# (call $f@) (call $f@))')} (func $f22)`,
    ],
    ['growing memory', 10, '(drop (memory.grow (i32.const 200)))'],
  ]) {
    test(`a fault long after it, through ${path}, is a timeout`, async () => {
      assert.equal(
        await endOf(spending(MILLISECOND - before, `${body} ${FAULT}`, fields)),
        'timeout',
      );
    });
  }
});

describe('a legal but awkward module runs', { concurrency: AT_ONCE }, () => {
  const LOAD = '(i32.load (i32.const 4096))';
  for (const [shape, price, body, fields] of [
    ['one long expression', 200_003, `${LOAD} ${many(200_000, 'i32.eqz')} drop`],
    ['the deepest nesting', 4096 * 4, `${many(4096, `${LOAD} i32.eqz if`)} ${many(4096, 'end')}`],
    [
      'many values held across calls',
      51_000 * 3,
      `(local i32) ${many(51_000, 'local.get 0 call $f drop')}`,
      '(func $f)',
    ],
    [
      'many NaN fixes in one block',
      8000 * 68,
      many(8000, '(f64.store (i32.const 4096) (f64.sqrt (f64.const -1)))'),
    ],
    ['many functions that nothing calls', 0, '', many(100_000, '(func)')],
    [
      'a function too heavy to call',
      0,
      '',
      `(table funcref (elem $f)) (func $f (local ${many(50_000, 'f32')}))`,
    ],
  ]) {
    test(shape, async () => {
      assert.equal((await run(engine(body, { fields }))).turns[0].instructions, price + READ_PRICE);
    });
  }
});

describe('large native frames', { concurrency: AT_ONCE }, () => {
  // Each call that returns vectors takes 80 bytes of its caller's frame, made or not.
  const recursing = (calls) =>
    engine('(call $deep (i32.const 1700))', {
      fields: `(func $wide (result v128 v128 v128 v128) unreachable)
        (func $deep (param i32)
          (if (local.get 0) (then (call $deep (i32.sub (local.get 0) (i32.const 1)))))
          (if (i32.load (i32.const 4096)) (then ${many(calls, 'call $wide drop drop drop drop')})))`,
    });

  test('fit on the stack at the greatest depth', async () => {
    assert.equal((await run(recursing(2700))).end, 'waiting');
  });
  test('are refused when they could not, so that no game is ever void for them', async () => {
    const { error } = await drydockJson(['run', recursing(4000)]);
    assert.equal(error.code, 'compile_failed');
    assert.match(error.message, /native frame/);
  });
});
