// The contract's prices, weights and NaN rule, for the meters that are written in JavaScript.
import { littleEndian } from './bytes.js';
import { greatestHeight } from './heights.js';
import { importsOf, localCount } from './module.js';

export const MAX_DEPTH = 24_000;
const MAX_PAGES = 512;
export const BULK = /^memory\.(fill|copy|init)$/;

const COSTS = [
  [/^(else|end)$/, 0],
  [BULK, 8],
  [/^i32\.(div|rem)_/, 40],
  [/^i64\.(div|rem)_/, 50],
  [/^f32(x4)?\.div$/, 35],
  [/^f64(x2)?\.div$/, 45],
  [/^f32\.sqrt$/, 45],
  [/^f64\.sqrt$/, 65],
  [/^f32x4\.sqrt$/, 50],
  [/^f64x2\.sqrt$/, 70],
  [/^f(32x4|64x2)\.max$/, 55],
  [/^f(32x4|64x2)\.min$/, 40],
  [/^i64x2\.mul$/, 35],
  [/^i32x4\.trunc_sat_(f32x4_s|f64x2_s_zero)$/, 30],
  [/^i32x4\.trunc_sat_f64x2_u_zero$/, 40],
  [/^i32x4\.trunc_sat_f32x4_u$/, 50],
  [/^f32x4\.convert_i32x4_u$/, 45],
  [/./, 1],
];
const MAKES_NAN =
  /^(f\w+)\.(add|sub|mul|div|sqrt|min|max|ceil|floor|trunc|nearest|promote.*|demote.*)$/;
const CANONICAL_NAN = { f32: 0x7fc00000n, f64: 0x7ff8000000000000n };

export const TRAP_IF = [['if', 'empty'], ['unreachable'], ['end']];

export const costOf = (name) => COSTS.find(([pattern]) => pattern.test(name))[1];

/** The shape, such as `f32x4`, of an instruction whose NaNs are made canonical. */
export const nanShapeOf = (name) => name.match(MAKES_NAN)?.[1];

/** The type of a shape, and code that gives the canonical form of the value that `get` pushes. */
export function canonicaliser(shape, get) {
  const lane = shape.slice(0, 3);
  const bits = Number(lane.slice(1));
  const [type, lanes, select] =
    shape === lane ? [lane, 1, 'select'] : ['v128', 128 / bits, 'v128.bitselect'];
  const nan = littleEndian(bits, Array(lanes).fill(CANONICAL_NAN[lane]));
  return { type, code: [get, [`${type}.const`, nan], get, get, [`${shape}.eq`], [select]] };
}

/** What `_start` weighs, and a function from a call instruction to its weight. */
export function weigh(module) {
  const weights = [
    ...importsOf(module, 'func').map(() => 0),
    ...module.functions.map((func) => 8 + localCount(module, func) + greatestHeight(module, func)),
  ];
  const heaviest = Math.max(...weights);
  return {
    startWeight: weights[module.exports.find(({ name }) => name === '_start').index],
    weightOf: ([name, callee]) => name === 'call' ? weights[callee] : heaviest,
  };
}

/** Returns the instructions that read and write it. With a name, it is exported. */
export function addGlobal(module, type, value, name) {
  const index = module.globals.push({ type, mutable: true, init: [[`${type}.const`, value]] }) - 1;
  if (name) module.exports.push({ name, kind: 'global', index });
  return { get: ['global.get', index], set: ['global.set', index] };
}

export function capMemory({ memories: [memory] }) {
  memory.max = Math.min(memory.max ?? MAX_PAGES, MAX_PAGES);
}
