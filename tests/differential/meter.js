// The oracle's meter. It shares nothing with the instrumenter and is as naive as can be: a call
// before every instruction pays for that instruction alone.
import { littleEndian } from '../support/bytes.js';
import { addFunction, decode, encode, importsOf, localCount } from '../support/module.js';
import { vectorOf } from './edges.js';
import { greatestHeight } from './heights.js';

export const MAX_DEPTH = 24_000;
/** A fault within this many instructions past the limit may be called a crash or a timeout. */
export const GRACE = 1_000_000n;
const MAX_PAGES = 512;
const BULK = /^memory\.(fill|copy|init)$/;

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

const ARGUMENT = ['local.get', 0];
const TRAP_IF = [['if', 'empty'], ['unreachable'], ['end']];

function addGlobal(module, type, value, name) {
  const index = module.globals.push({ type, mutable: true, init: [[`${type}.const`, value]] }) - 1;
  if (name) module.exports.push({ name, kind: 'global', index });
  return { get: ['global.get', index], set: ['global.set', index] };
}

function addCanonicaliser(module, shape) {
  const lane = shape.slice(0, 3);
  const nan = CANONICAL_NAN[lane];
  const [type, bytes, select] = shape === lane
    ? [lane, littleEndian(Number(lane.slice(1)), [nan]), 'select']
    : ['v128', vectorOf(lane, () => nan), 'v128.bitselect'];
  return addFunction(module, [type], [type],
    [[`${type}.const`, bytes], ARGUMENT, ARGUMENT, ARGUMENT, [`${shape}.ne`], [select]]);
}

// Adds the meter's own globals and functions, and returns the instructions that use them.
function addHelpers(module, startWeight) {
  const fuel = addGlobal(module, 'i64', 0, 'drydock.fuel');
  const peak = addGlobal(module, 'i32', 0, 'oracle.peakDepth');
  const depth = addGlobal(module, 'i32', startWeight);
  const call = (...definition) => ['call', addFunction(module, ...definition)];
  // It runs on through the grace, to learn whether a fault falls inside it.
  const pay = call(['i64'], [], [
    fuel.get, ARGUMENT, ['i64.sub'], fuel.set,
    fuel.get, ['i64.const', -GRACE], ['i64.lt_s'], ...TRAP_IF]);
  const deepen = call(['i32'], [], [
    depth.get, ARGUMENT, ['i32.add'], depth.set,
    depth.get, peak.get, ['i32.gt_u'], ['if', 'empty'], depth.get, peak.set, ['end'],
    depth.get, ['i32.const', MAX_DEPTH], ['i32.gt_u'], ...TRAP_IF]);
  const canonicalise = Object.fromEntries(['f32', 'f64', 'f32x4', 'f64x2']
    .map((shape) => [shape, ['call', addCanonicaliser(module, shape)]]));
  return { pay, deepen, canonicalise, operand: addGlobal(module, 'i32', 0) };
}

function meterInstruction(instruction, { pay, deepen, canonicalise, operand }, weightOf) {
  const [name] = instruction;
  const keepOperand = [operand.set, operand.get];
  const wideOperand = [operand.get, ['i64.extend_i32_u']];
  const cost = COSTS.find(([pattern]) => pattern.test(name))[1];
  const paid = (...code) => [['i64.const', cost], pay, ...code];
  if (name.startsWith('call')) {
    const weight = weightOf(instruction);
    return paid(['i32.const', weight], deepen, instruction, ['i32.const', -weight], deepen);
  }
  if (BULK.test(name)) {
    return paid(...keepOperand, instruction, ...wideOperand, ['i64.const', 8], ['i64.div_u'], pay);
  }
  if (name === 'memory.grow') {
    const pages = ['memory.size', 0];
    return paid(pages, operand.set, instruction, pages, ['i64.extend_i32_u'], ...wideOperand,
      ['i64.sub'], ['i64.const', 8192], ['i64.mul'], pay);
  }
  const shape = name.match(MAKES_NAN)?.[1];
  return shape ? paid(instruction, canonicalise[shape]) : paid(instruction);
}

/** A module with the same exports as the output of `drydock instrument`, and the peak depth. */
export function meter(bytes) {
  const module = decode(bytes);
  const functions = [...module.functions];
  const weights = [
    ...importsOf(module, 'func').map(() => 0),
    ...functions.map((func) => 8 + localCount(module, func) + greatestHeight(module, func)),
  ];
  const weightOf = ([name, callee]) => name === 'call' ? weights[callee] : Math.max(...weights);
  const start = module.exports.find(({ name }) => name === '_start');
  const helpers = addHelpers(module, weights[start.index]);
  for (const func of functions) {
    func.code = func.code.flatMap((step) => meterInstruction(step, helpers, weightOf));
  }
  const [memory] = module.memories;
  memory.max = Math.min(memory.max ?? MAX_PAGES, MAX_PAGES);
  return encode(module);
}
