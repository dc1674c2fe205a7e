// Conventional metering, for the peers: the contract's rules with the counters in globals.
//
//   node meter.ts IN.wasm OUT.wasm
//
// Each straight run pays its price on entry. Fuel is tested only where execution can repeat, at
// loop heads and on entry to a function that calls, which is the least that a peer could do.
import { readFileSync, writeFileSync } from 'node:fs';
import * as rules from '../tests/support/metering.js';
import { decode, encode, type Func, type Instruction, localCount, type Module } from './wasm.ts';

export const FULL_TANK = 1n << 62n;
const ENDS_RUN = /^(unreachable|loop|if|else|end|br|br_if|br_table|return|call|call_indirect)$/;
const SCRATCH_TYPES = ['i32', 'f32', 'f64', 'v128'];
const TRAP_IF = rules.TRAP_IF as Instruction[];

type Global = Record<'get' | 'set', Instruction>;

const isCall = ([name]: Instruction) => name.startsWith('call');

class Meter {
  readonly #module: Module;
  readonly #fuel: Global;
  readonly #depth: Global;
  readonly #weightOf: (call: Instruction) => number;
  #firstScratch = 0;

  constructor(module: Module) {
    const { startWeight, weightOf } = rules.weigh(module) as
      { startWeight: number; weightOf: (call: Instruction) => number };
    this.#module = module;
    this.#weightOf = weightOf;
    // Exported, as a host has to refill the one and reset the other.
    this.#fuel = rules.addGlobal(module, 'i64', FULL_TANK, 'meter.fuel') as Global;
    this.#depth = rules.addGlobal(module, 'i32', startWeight, 'meter.depth') as Global;
  }

  rewrite(func: Func) {
    this.#firstScratch = localCount(this.#module, func);
    func.locals.push(...SCRATCH_TYPES.map((type) => ({ count: 1, type })));
    const pieces = [func.code.some(isCall) ? this.#testFuel() : []];
    let run: Instruction[] = [];
    let price = 0;
    for (const [at, instruction] of func.code.entries()) {
      price += rules.costOf(instruction[0]) as number;
      run.push(...this.#guarded(instruction));
      if (!ENDS_RUN.test(instruction[0]) && at + 1 < func.code.length) continue;
      pieces.push(price > 0 ? this.#pay(['i64.const', price]) : [], run);
      run = [];
      price = 0;
    }
    func.code = pieces.flat();
  }

  /** The instruction, with all that it needs besides its fixed price. */
  #guarded(instruction: Instruction): Instruction[] {
    const [name] = instruction;
    if (name === 'loop') return [instruction, ...this.#testFuel()];
    if (isCall(instruction)) return this.#weighed(instruction);
    const count = this.#scratch('i32');
    if (rules.BULK.test(name)) {
      return [['local.tee', count], instruction,
        ...this.#pay(['local.get', count], ['i64.extend_i32_u'], ['i64.const', 3], ['i64.shr_u'])];
    }
    if (name === 'memory.grow') {
      return [['memory.size', 0], ['local.set', count], instruction,
        ...this.#pay(['memory.size', 0], ['local.get', count], ['i32.sub'], ['i64.extend_i32_u'],
          ['i64.const', 8192], ['i64.mul'])];
    }
    const shape = rules.nanShapeOf(name) as string | undefined;
    if (!shape) return [instruction];
    const result = this.#scratch(shape.includes('x') ? 'v128' : shape);
    const fix = rules.canonicaliser(shape, ['local.get', result]).code as Instruction[];
    return [instruction, ['local.set', result], ...fix];
  }

  #weighed(call: Instruction): Instruction[] {
    const weight = this.#weightOf(call);
    if (weight === 0) return [call];
    const { get, set } = this.#depth;
    return [get, ['i32.const', weight], ['i32.add'], set,
      get, ['i32.const', rules.MAX_DEPTH], ['i32.gt_u'], ...TRAP_IF,
      call, get, ['i32.const', weight], ['i32.sub'], set];
  }

  #pay(...amount: Instruction[]): Instruction[] {
    return [this.#fuel.get, ...amount, ['i64.sub'], this.#fuel.set];
  }

  #testFuel(): Instruction[] {
    return [this.#fuel.get, ['i64.const', 0], ['i64.lt_s'], ...TRAP_IF];
  }

  #scratch(type: string) {
    return this.#firstScratch + SCRATCH_TYPES.indexOf(type);
  }
}

export function meter(bytes: Uint8Array): Buffer {
  const module = decode(bytes);
  const rewriter = new Meter(module);
  for (const func of module.functions) rewriter.rewrite(func);
  rules.capMemory(module as Parameters<typeof rules.capMemory>[0]);
  return encode(module);
}

if (import.meta.main) {
  const [input, output] = process.argv.slice(2);
  if (!input || !output) throw new Error('usage: node meter.ts IN.wasm OUT.wasm');
  writeFileSync(output, meter(readFileSync(input)));
}
