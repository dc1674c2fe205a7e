// The oracle's meter. It shares nothing with the instrumenter and is as naive as can be: a call
// before every instruction pays for that instruction alone.
import {
  addGlobal, BULK, canonicaliser, capMemory, costOf, MAX_DEPTH, nanShapeOf, TRAP_IF, weigh,
} from '../support/metering.js';
import { addFunction, decode, encode } from '../support/module.js';

export { MAX_DEPTH };
/** A fault within this many instructions past the limit may be called a crash or a timeout. */
export const GRACE = 1_000_000n;

const ARGUMENT = ['local.get', 0];

function addCanonicaliser(module, shape) {
  const { type, code } = canonicaliser(shape, ARGUMENT);
  return addFunction(module, [type], [type], code);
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
  const paid = (...code) => [['i64.const', costOf(name)], pay, ...code];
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
  const shape = nanShapeOf(name);
  return shape ? paid(instruction, canonicalise[shape]) : paid(instruction);
}

/** A module with the same exports as the output of `drydock instrument`, and the peak depth. */
export function meter(bytes) {
  const module = decode(bytes);
  const functions = [...module.functions];
  const { startWeight, weightOf } = weigh(module);
  const helpers = addHelpers(module, startWeight);
  for (const func of functions) {
    func.code = func.code.flatMap((step) => meterInstruction(step, helpers, weightOf));
  }
  capMemory(module);
  return encode(module);
}
