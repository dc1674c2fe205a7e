// The fixed part of every program: it reads one order a turn and plays the case that it names.
import { importWasi } from '../support/wat.js';
import { times } from './random.js';

// The harness keeps the top of the first page. Cases may scribble there too, and then the oracle
// sees the same scribbles.
export const HARNESS_BASE = 0xf000;
export const CLOCK = HARNESS_BASE;
const IOVEC = HARNESS_BASE + 8;
const COUNT = HARNESS_BASE + 16;
const WORD = HARNESS_BASE + 24;
const SUBSCRIPTION = HARNESS_BASE + 32;
const EVENT = HARNESS_BASE + 80;
const REPLY = HARNESS_BASE + 128;
const LINE = HARNESS_BASE + 256;

// Past this many words in a turn, notes only feed the hash. That keeps within the output limit.
const MAX_NOTES = 300;
// Enough of UCI for `drydock compile` to recognise an engine and to train on it.
const REPLIES = '\nuciok\nreadyok\nbestmove e2e4\n';

// An order's fields, each eight hexadecimal digits. All but `entry` may be left out.
//   entry          the case to play
//   seed           its argument
//   risks          a bit for each kind of fault that the case may commit
//   wait, spin     nanoseconds to wait and loops to run first, which bring the time limit near
//   light, heavy   frames to stack first, of two weights that differ by 1, for the depth limit
const FIELDS = ['entry', 'seed', 'risks', 'wait', 'spin', 'light', 'heavy'];

export const lineOf = ({ comment, ...order }) => ['#',
  ...FIELDS.map((field) => (order[field] ?? 0).toString(16).padStart(8, '0')), comment ?? '',
].join(' ').trimEnd();

const STREAMS = `
  (func $print (param $start i32) (param $size i32)
    (i32.store (i32.const ${IOVEC}) (local.get $start))
    (i32.store (i32.const ${IOVEC + 4}) (local.get $size))
    (drop (call $fd_write (i32.const 1) (i32.const ${IOVEC}) (i32.const 1) (i32.const ${COUNT}))))
  (func $print_word (param $word i64)
    (i64.store (i32.const ${WORD}) (local.get $word))
    (call $print (i32.const ${WORD}) (i32.const 8)))
  (func $read_line
    (i64.store (i32.const ${IOVEC}) (i64.const ${256n << 32n | BigInt(LINE)}))
    (drop (call $fd_read (i32.const 0) (i32.const ${IOVEC}) (i32.const 1) (i32.const ${COUNT}))))
  (func $parse (param $at i32) (result i32) (local $value i32) (local $digit i32)
    (loop $digits
      (local.set $digit (i32.load8_u (local.get $at)))
      (local.set $value (i32.add (i32.shl (local.get $value) (i32.const 4))
        (i32.rem_u (i32.sub (local.get $digit) (i32.const 48)) (i32.const 39))))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (br_if $digits (i32.gt_u (i32.load8_u (local.get $at)) (i32.const 32))))
    (local.get $value))`;

const OBSERVERS = `
  (func $mix (param $word i64)
    (global.set $hash (i64.mul (i64.const 0x9e3779b97f4a7c15)
      (i64.xor (i64.rotl (global.get $hash) (i64.const 29)) (local.get $word)))))
  (func $note (param $word i64)
    (call $mix (local.get $word))
    (global.set $notes (i32.add (global.get $notes) (i32.const 1)))
    (if (i32.le_u (global.get $notes) (i32.const ${MAX_NOTES}))
      (then (call $print_word (local.get $word)))))
  (func $note_clock
    (drop (call $clock_time_get (i32.const 1) (i64.const 0) (i32.const ${CLOCK})))
    (call $note (i64.load (i32.const ${CLOCK}))))`;

/** Takes 1 from a global, and leaves whether it was positive. */
export const countDown = (name) =>
  `(global.set $${name} (i32.sub (global.get $${name}) (i32.const 1))) ` +
  `(i32.ge_s (global.get $${name}) (i32.const 0))`;

/** The instructions in one round of `spin`. It shares no factor with the 40 of a nanosecond. */
export const SPIN_COST = 9;

const APPROACH = `
  (func $wait
    (memory.fill (i32.const ${SUBSCRIPTION}) (i32.const 0) (i32.const 48))
    (i32.store (i32.const ${SUBSCRIPTION + 16}) (i32.const 1))
    (i32.store (i32.const ${SUBSCRIPTION + 24}) (global.get $wait))
    (drop (call $poll_oneoff
      (i32.const ${SUBSCRIPTION}) (i32.const ${EVENT}) (i32.const 1) (i32.const ${COUNT})))
    (loop $spin nop ${countDown('spin')} br_if $spin))
  (func $light ${countDown('light')} (if (then (call $light)) (else (call $heavy))))
  (func $heavy (local i32) ${countDown('heavy')} (if (then (call $heavy)) (else (call $play))))`;

const dispatcher = (count) => `
  (func $play
    ${'block '.repeat(count)} global.get $entry br_table ${times(count, (n) => n).join(' ')}
    ${times(count, (n) => `end global.get $seed call $case${n} return`).join('\n')})`;

// A line that is no order comes from the referee, and "position" asks for something to train on.
const mainLoop = (count) => `
  (func (export "_start") (local $first i32)
    (loop $turns
      (call $read_line)
      (global.set $notes (i32.const 0))
      (local.set $first (i32.load8_u (i32.const ${LINE})))
      (if (i32.eq (local.get $first) (i32.const ${'.'.charCodeAt()})) (then return))
      (if (i32.eq (local.get $first) (i32.const ${'#'.charCodeAt()})) (then
        ${FIELDS.map((field, n) =>
          `(global.set $${field} (call $parse (i32.const ${LINE + 2 + 9 * n})))`).join('\n')}
        (call $wait)
        (call $light)
        (call $print_word (global.get $hash))
        (br $turns)))
      (if (i32.eq (local.get $first) (i32.const ${'p'.charCodeAt()})) (then
        (global.set $entry (i32.const ${count}))
        (loop $cases ${countDown('entry')} (if (then (call $play) (br $cases))))))
      (call $print (i32.const ${REPLY}) (i32.const ${REPLIES.length}))
      (br $turns)))`;

/** The line that makes `_start` return. */
export const QUIT = '.';

/** A whole module. `fields` define the memory, and `$case0` and so on, each of one i32. */
export const withHarness = (caseCount, fields) => `(module
  ${importWasi('fd_read', 'fd_write', 'clock_time_get', 'poll_oneoff', 'sched_yield', 'proc_exit')}
  ${fields}
  (export "memory" (memory 0))
  (data (i32.const ${REPLY}) ${JSON.stringify(REPLIES)})
  (global $hash (mut i64) (i64.const 0))
  ${[...FIELDS, 'notes'].map((name) => `(global $${name} (mut i32) (i32.const 0))`).join('\n')}
  ${STREAMS} ${OBSERVERS} ${APPROACH} ${dispatcher(caseCount)} ${mainLoop(caseCount)})`;

/** Code that turns a value into an i64 with all of its bits. A vector needs a local. */
export const toWord = (type, vectorLocal) => ({
  i32: 'i64.extend_i32_u',
  i64: '',
  f32: 'i32.reinterpret_f32 i64.extend_i32_u',
  f64: 'i64.reinterpret_f64',
  v128: `local.tee ${vectorLocal} i64x2.extract_lane 0 i64.const 0x2545f4914f6cdd1d i64.mul ` +
    `local.get ${vectorLocal} i64x2.extract_lane 1 i64.const 17 i64.rotl i64.add`,
}[type] ?? 'ref.is_null i64.extend_i32_u');
