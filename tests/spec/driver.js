// Makes an engine of subjects by giving them a `_start`. In a loop, it reads the number of a
// function and its arguments as words, makes the call, and writes the results as words.
import { decode, encode } from '../support/module.js';
import { assemble, importWasi } from '../support/wat.js';
import { link } from './link.js';
import { hex } from './words.js';

// How a value of each type is read, and how one in a local is written.
const scalar = (fromWord, toWord) =>
  ({ read: `call $read ${fromWord}`, write: (get) => `${get} ${toWord} call $write` });
const reference = (heap) => scalar(`drop ref.null ${heap}`, 'ref.is_null i32.eqz i64.extend_i32_u');
const TRANSFERS = {
  i32: scalar('i32.wrap_i64', 'i64.extend_i32_u'),
  i64: scalar('', ''),
  f32: scalar('i32.wrap_i64 f32.reinterpret_i32', 'i32.reinterpret_f32 i64.extend_i32_u'),
  f64: scalar('f64.reinterpret_i64', 'i64.reinterpret_f64'),
  funcref: reference('func'),
  externref: reference('extern'),
  v128: {
    read: 'call $read i64x2.splat call $read i64x2.replace_lane 1',
    write: (get) => [0, 1].map((lane) => `${get} i64x2.extract_lane ${lane} call $write`).join(' '),
  },
};

// WASI needs memory, and all of it is the subject's. So these borrow its first 32 bytes for an
// iovec, a count and a word, and put them back before the subject runs again.
const BORROWED = [0, 8, 16, 24];
const borrowing = (length, code) => `
  ${BORROWED.map((at) => `(local $saved${at} i64)`).join(' ')}
  ${BORROWED.map((at) => `(local.set $saved${at} (i64.load (i32.const ${at})))`).join(' ')}
  (i32.store (i32.const 0) (i32.const 12))
  (i32.store (i32.const 4) (i32.const ${length}))
  ${code}
  ${BORROWED.map((at) => `(i64.store (i32.const ${at}) (local.get $saved${at}))`).join(' ')}`;

// A word comes in as 16 hexadecimal digits and a separator, and goes out as 8 bytes.
const STANDARD_STREAMS = `
  (func $read (result i64) (local $word i64) (local $at i32) (local $digit i64)
    ${borrowing(17, `
      (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
      (loop $digits
        (local.set $digit (i64.load8_u offset=12 (local.get $at)))
        (local.set $word (i64.add (i64.shl (local.get $word) (i64.const 4))
          (i64.add (i64.and (local.get $digit) (i64.const 15))
            (i64.mul (i64.shr_u (local.get $digit) (i64.const 6)) (i64.const 9)))))
        (br_if $digits
          (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 1))) (i32.const 16))))`)}
    (local.get $word))
  (func $write (param $word i64)
    ${borrowing(8, `
      (i64.store (i32.const 12) (local.get $word))
      (drop (call $fd_write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))`)})`;

// The words are constants in the code. A wrong result traps, and the end of the tape exits.
const tape = (words) => `
  (global $position (mut i32) (i32.const 0))
  (func $read (result i64)
    (global.set $position (i32.add (global.get $position) (i32.const 1)))
    ${words.map((word, n) => `
      (if (i32.eq (global.get $position) (i32.const ${n + 1}))
        (then (return (i64.const ${word}))))`).join('')}
    (i64.const -1))
  (func $write (param $word i64)
    (if (i64.ne (local.get $word) (call $read)) (then unreachable)))`;

const thunk = ({ params, results }, n) => `
  (func $thunk${n} (local ${results.join(' ')})
    ${params.map((type) => TRANSFERS[type].read).join(' ')}
    call $target${n}
    ${results.map((_, local) => `local.set ${local}`).reverse().join(' ')}
    ${results.map((type, local) => TRANSFERS[type].write(`local.get ${local}`)).join(' ')})`;

// Direct calls, because an indirect one would weigh as much as the heaviest subject.
const dispatcher = (targets) => `
  (func (export "_start")
    loop $next block $exit ${'block '.repeat(targets.length)}
    call $read i32.wrap_i64 br_table ${[...targets.keys()].join(' ')} $exit
    ${targets.map((_, n) => `end call $thunk${n} br $next`).join('\n')}
    end end)`;

export class Driver {
  #modules;
  #targets = [];
  #numbers = new Map();

  constructor(subjects) {
    this.#modules = subjects.map(({ module }) => module);
    subjects.forEach(({ module, calls }, part) => {
      for (const [func, group] of Map.groupBy(calls, (call) => call.func)) {
        for (const call of group) this.#numbers.set(call, BigInt(this.#targets.length));
        this.#targets.push({ part, func, ...module.types[module.functions[func].type] });
      }
    });
  }

  /** An engine that makes one call a turn. */
  interactive() {
    return this.#engine(importWasi('fd_read', 'fd_write'), STANDARD_STREAMS);
  }

  /** The input for one turn of the interactive engine. */
  lineOf(call) {
    return hex([this.#numbers.get(call), ...call.args]);
  }

  /** An engine that uses no memory of its own: it makes these calls and exits if all are right. */
  taped(calls) {
    const wordsOf = (call) => [this.#numbers.get(call), ...call.args, ...call.results ?? []];
    return this.#engine('', tape(calls.flatMap(wordsOf)));
  }

  #engine(wasi, streams) {
    const imports = this.#targets.map(({ part, func, params, results }, n) => `
      (import "${part}" "${func}"
        (func $target${n} (param ${params.join(' ')}) (result ${results.join(' ')})))`);
    const main = assemble(`(module ${wasi} ${imports.join('')} (memory 1) ${streams}
      ${this.#targets.map(thunk).join('')} ${dispatcher(this.#targets)})`);
    return encode(link(decode(main), this.#modules));
  }
}
