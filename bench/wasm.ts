// Types for the parts of the tests' binary reader and writer that the benchmark uses.
import * as binary from '../tests/support/module.js';

/** Its name, then its immediates. */
export type Instruction = [string, ...unknown[]];

export interface Func {
  type: number;
  locals: { count: number; type: string }[];
  code: Instruction[];
}

interface Limits {
  min: number;
  max?: number;
}

export interface Module {
  imports: ({ name: string; kind: string } & Limits)[];
  functions: Func[];
  memories: Limits[];
  exports: { name: string; kind: string; index: number }[];
}

export const decode = (bytes: Uint8Array) => binary.decode(bytes) as unknown as Module;
export const encode = (module: Module): Buffer => binary.encode(module);
export const localCount = (module: Module, func: Func) => binary.localCount(module, func) as number;

/** The arena lets a module import its memory or keep it private; other WASI hosts do not. */
export function withExportedMemory(bytes: Buffer): Buffer {
  const module = decode(bytes);
  const imported = module.imports.filter(({ kind }) => kind === 'memory');
  if (imported.length === 0 && module.exports.some(({ name }) => name === 'memory')) return bytes;
  module.memories.push(...imported);
  module.imports = module.imports.filter(({ kind }) => kind !== 'memory');
  module.exports = module.exports.filter(({ kind }) => kind !== 'memory');
  module.exports.push({ name: 'memory', kind: 'memory', index: 0 });
  return encode(module);
}
