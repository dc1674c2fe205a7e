// Where each target starts from: inputs that it accepts, with as many of its forms as is easy.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { lineOf, withHarness } from '../differential/harness.js';
import { times } from '../differential/random.js';
import { writeCode } from '../support/instructions.js';
import { isBanned, OPCODES } from '../support/opcodes.js';
import { assemble, importWasi } from '../support/wat.js';

const bytesOf = (...parts) => Buffer.from(parts.flat(Infinity).flatMap((part) => typeof part === 'number' ? part : [...Buffer.from(part)]));
const words = (...numbers) => Buffer.from(BigUint64Array.from(numbers, BigInt).buffer);

const admission = () => [
  '(module (memory (export "memory") 1) (func (export "_start")))',
  withHarness(1, `(memory 1) (data (i32.const 0) "${lineOf({ entry: 0 })}") (func $case0 (param i32))`),
  `(module ${importWasi('path_open')} (type $pair (func (param i32 i64) (result i64 i32))) (memory (export "memory") 1 4)
    (table 4 funcref) (table 1 externref) (elem (i32.const 1) $_ZN1a1bIiEEvT_) (elem (table 0) (i32.const 2) funcref (ref.null func))
    (global (mut i32) (i32.add (i32.const 1024) (i32.const 8))) (global v128 (v128.const i64x2 1 2)) (global funcref (ref.func 1))
    (data (i32.const 2048) "text")
    (func $_ZN1a1bIiEEvT_ (type $pair) local.get 0 local.get 1 block (type $pair) drop drop i64.const 1 i32.const 2 end)
    (func (export "_start") (local v128 f64)
      (call_indirect (type $pair) (i32.const 0) (i64.const 0) (i32.const 1)) drop drop
      (local.set 0 (v128.load8_lane 3 (i32.const 0) (f32x4.sqrt (global.get 1))))
      (memory.init 0 (i32.const 0) (i32.const 0) (i32.const 0)) (data.drop 0)
      (local.set 1 (select (result f64) (f64.const nan) (local.get 1) (ref.is_null (global.get 2))))
      (block (loop (br_table 0 1 2 (memory.grow (table.size 1)))))))`,
].map((text) => assemble(text, ['--debug-names']));

const PGN = '[White "a"]\n[Black "b \\"c\\""]\n[Result "1-0"]\n[ECO "C60"]\n[Opening "Ruy"]\n\n1. e4 {best} e5 (1... c5 $1) 2.Nf3 Nc6 3. Bb5! a6 4. O-O 1-0\n';
const books = () => [
  PGN + PGN,
  gzipSync(PGN),
  '[FEN "4k3/1P6/8/3pP3/8/8/8/R3K2R w KQ d6 0 9"]\r\n\r\n9. exd6 e.p. Kd7 10. b8=N+ ; why\r\n*\r\n',
  '\ufeffrnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - bm e5; id "x";\n# note\nposition startpos moves e2e4 e7e5\n',
  'eco\tname\tpgn\nA00\tAmar\t1. Nh3\nB00\tKing\'s Pawn\t1. e4\n',
  'sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1 moves 7g7f 3c3d 8h2b+ 3a2b B*4e\n4k4/9/4+P4/9/9/9/9/9/4K4 w G2p 7\n',
  `${JSON.stringify({ game: 'chess', players: { black: { name: 'a' }, white: { name: 'b' } }, result: { winner: 'black', reason: 'resign' } })}\n`,
];

// A report's header is 7 words and 17 of notes, and a traced call 25 words.
const report = (end, instructions, texts, calls = 0) =>
  bytesOf(words(end, instructions, 65536, ...texts.map(({ length }) => length), calls), Buffer.alloc(8 * 17), texts, Buffer.alloc(8 * 25 * calls));
const channel = () => [
  bytesOf(report(0, 1000, ['uciok\n', '', '']), report(2, 0, ['', 'oops', 'divided by zero'], 2)),
  report(0xff, 0, ['', '', 'no memory']),
  words(2, 5, 6, 1, 1, 2, 3, 4, 5, 2, 0, 0, 0, 0, 1, 3, 1, 1, 1, 65000),
];

const game = (greeting, moves) => [`id name x\r\n${greeting}ok\n`, 'readyok\n', `${greeting}ok\n`, ' readyok\n',
  ...moves.split(' ').map((move, n) => `info depth ${n} multipv 1 nodes 9 score ${['cp -31', 'mate 2', 'mate +', 'cp 1 lowerbound'][n % 4]} string x\nbestmove ${move} ponder\n`),
].join('\f');
const engineOutput = () => [
  game('uci', 'f2f3 e7e5 g2g4 d8h4'),
  game('uci', 'e2e4 a7a6 e4e5 d7d5 e5d6 g8f6 d6c7 e7e6 c7b8q f8e7 g1f3 e8g8 resign'),
  game('uci', 'g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8'),
  game('usi', '7g7f 3c3d 8h2b+ 3a2b B*4e B*6e win'),
];

// meter.cpp's program has two locals of each type.
const LOCALS = { i32: 0, i64: 2, f32: 4, f64: 6, v128: 8 };
const IMMEDIATES = { i32: 3n, i64: -5n, f32: Buffer.alloc(4, 0xff), f64: Buffer.alloc(8, 0x7f), v128: Buffer.alloc(16, 0x1f) };
const codeOf = (code) => bytesOf(writeCode(code)).subarray(0, -1);
const parsed = (text) => text.split(',').map((line) => line.trim().split(' ')).map(([name, ...values]) =>
  [name, ...values.map((value) => /^[-\d[]/.test(value) ? JSON.parse(value.replaceAll(';', ',')) : value)]);
const program = (callee, start) => bytesOf(codeOf(callee).length, codeOf(callee), codeOf(start));
const FILLING = Object.entries(LOCALS).flatMap(([type, local]) => [[`${type}.const`, IMMEDIATES[type]], ['local.set', local + 1]]);

function meter() {
  const operators = OPCODES.values().filter(({ name, params }) => params && !isBanned(name) && !/init|table/.test(name));
  const step = 'local.get 0, i32.const 1, i32.sub, local.tee 0';
  return [
    ...operators.map(({ name, params, results, immediates }) => program([], [...FILLING,
      ...params.map((type, n) => ['local.get', LOCALS[type] + (n + 1) % 2]),
      [name, ...immediates.map((kind) => IMMEDIATES[kind] ?? 0)],
      ...results.map((type) => ['local.set', LOCALS[type]])])),
    ...[
      `i32.const 9, local.set 0, loop empty, local.get 0, call 1, drop, ${step}, br_if 0, end`,
      'i32.const 3, i32.const 1, call_indirect 1 0, if i64, i64.const 1, else, unreachable, end, global.set 1',
      'block i32, block i32, i32.const 5, global.get 0, br_table [0;1;0] 1, end, call 1, end, local.set 1',
      'i32.const 1, i64.const 2, block 2, call 2, local.get 0, br_if 0, return, end, local.set 0, local.set 2',
      'i32.const 4, loop 1, i32.const 1, i32.shr_u, local.tee 1, local.get 1, br_if 0, end, ref.func 1, ref.is_null, table.size 0, select, nop',
    ].map((start) => program(parsed(`local.get 0, if empty, ${step}, call 1, local.set 1, end`), parsed(start))),
  ];
}

// wasi.cpp's script: a function's index and its arguments, or a store.
function wasi() {
  const table = readFileSync(resolve(import.meta.dirname, '../../contract/include/drydock/contract/preview1.h'), 'utf8');
  const names = table.matchAll(/^ +{"(\w+)",/gm).map(([, name]) => name).toArray();
  const call = (name, ...values) => [names.indexOf(name), values];
  const store = (address, bytes) => [names.length + bytes.length, address, bytes];
  const opening = [store(0, words(64 + 20 * 2 ** 32)), store(32, 'a/c/../b'), call('path_open', 3, 0, 32, 8, 0, 2, 0, 0, 48)];
  return [
    ...times(names.length, (n) => bytesOf(n % 2, opening, n, 4, 0, 1, 48, 48)),
    bytesOf(1, opening, call('fd_read', 0, 0, 1, 48), call('fd_write', 1, 0, 1, 48), call('fd_write', 2, 0, 1, 48), call('fd_read', 0, 0, 1, 48)),
    bytesOf(0, store(0, words(7, 0, 1, 1000, 0, 0, 8, 1)), call('poll_oneoff', 0, 128, 2, 200)),
  ];
}

export const SEEDS = { admission, books, channel, engine_output: engineOutput, meter, wasi };
