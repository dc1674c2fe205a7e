// One instance of the core, the C++ of browser/core. Numbers cross as arguments, and bytes through
// two queues: `put` and `take` here are `take` and `give` there.
import type { Bytes, Engine } from './types.ts';

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  terms(): void;
  check(): void;
  detect_game(): void;
  play_game(): void;
  try_engine(): void;
  run_turns(): void;
  meter_engine(): number;
  start_engine(): bigint;
  stop_engine(fault: number): void;
  finish_engine(fuel: bigint): void;
}

export type Imports = Record<string, (...values: never[]) => unknown>;

const ENOSYS = 52;

/** A view of `memory` that outlasts its growth, which empties an ordinary one. */
export function viewOf(memory: () => WebAssembly.Memory): () => Bytes {
  let bytes = new Uint8Array();
  return () => (bytes.length === 0 ? (bytes = new Uint8Array(memory().buffer)) : bytes);
}

/** Each job needs only some of the imports. */
const withRest = (given: Imports, other: () => unknown) =>
  new Proxy(given, { get: (_, name: string) => given[name] ?? other });

export class Core {
  exports!: Exports;
  readonly bytes = viewOf(() => this.exports.memory);
  readonly #toCore: Uint8Array[] = [];
  readonly #fromCore: Bytes[] = [];

  static async start(module: WebAssembly.Module, importsFor: (core: Core) => Imports = () => ({})): Promise<Core> {
    const core = new Core();
    const instance = await WebAssembly.instantiate(module, {
      host: withRest({ ...core.#queues(), ...importsFor(core) }, () => {
        throw new Error('The core asked for something that this thread does not have');
      }),
      // Admission has a time limit. Nothing else in the core makes a system call.
      wasi_snapshot_preview1: withRest({ clock_time_get: core.#readClock }, () => ENOSYS),
    });
    core.exports = instance.exports as unknown as Exports;
    core.exports._initialize();
    return core;
  }

  put(...items: (string | Uint8Array)[]): void {
    for (const item of items) this.#toCore.push(typeof item === 'string' ? new TextEncoder().encode(item) : item);
  }

  putEngine({ wasm, files }: Engine): void {
    this.put(wasm, String(files.length));
    for (const { path, bytes } of files) this.put(path, bytes);
  }

  take(): Bytes | undefined {
    return this.#fromCore.shift();
  }

  takeText(): string {
    return new TextDecoder().decode(this.take());
  }

  takeJson<Value>(): Value {
    return JSON.parse(this.takeText()) as Value;
  }

  #queues(): Imports {
    return {
      next_size: () => this.#toCore[0]!.length,
      take: (address: number) => this.bytes().set(this.#toCore.shift()!, address),
      give: (address: number, size: number) => this.#fromCore.push(this.bytes().slice(address, address + size)),
    };
  }

  readonly #readClock = (_clock: number, _precision: bigint, address: number) => {
    new DataView(this.bytes().buffer).setBigUint64(address, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  };
}
