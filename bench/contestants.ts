// The ways of running an engine that are compared, and how each is built.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Engine, fileOptions } from './engines.ts';
import { type Game, TIMED } from './positions.ts';
import { runSearches } from './searches.ts';
import { type Command, DRYDOCK, execute, ROOT, script } from './tools.ts';
import { withExportedMemory } from './wasm.ts';
import { buildWithWasm2c } from './wasm2c.ts';

export const WASMER = join(ROOT, 'build/bench/wasmer/bin/wasmer');
// Virtual milliseconds: far more than any search here takes.
const NO_TIME_LIMIT = '10000000';

export const LABELS = {
  drydock: 'Drydock',
  quick: 'Drydock, quick',
  v8: 'V8',
  wasmer: 'Wasmer',
  wasm2c: 'wasm2c',
  native: 'Native',
  pgo: 'Native, LTO+PGO',
};
export type Name = keyof typeof LABELS;
export const NAMES = Object.keys(LABELS) as Name[];

export interface Contestant {
  command: Command;
  /** How long a user waits for it, starting from nothing. */
  waitSeconds?: number;
}

/** One engine, with an empty folder for all that is built from it. */
export class Workshop {
  readonly #engine: Engine;
  readonly #folder: string;
  readonly #meter: string;
  readonly #unmetered: string;
  readonly #files: string;

  constructor(engine: Engine, folder: string, meter: string) {
    this.#engine = engine;
    this.#folder = folder;
    this.#meter = meter;
    this.#unmetered = join(folder, 'unmetered.wasm');
    writeFileSync(this.#unmetered, withExportedMemory(readFileSync(engine.wasm)));
    this.#files = engine.files ?? join(folder, 'no-files');
    mkdirSync(this.#files, { recursive: true });
  }

  /** The quickest way to a first answer. */
  get probe(): Command {
    return this.#onV8(this.#unmetered);
  }

  /** Nothing when the engine has no such twin. */
  async build(name: Name, game: Game): Promise<Contestant | undefined> {
    switch (name) {
      case 'drydock': {
        const { seconds } = execute(this.#drydock('best', 'compile', '--game', game));
        return { command: this.#run('best'), waitSeconds: seconds };
      }
      case 'quick': {
        const command = this.#run('quick');
        const start = performance.now();
        const work = { game, positions: TIMED[game].slice(0, 1), depth: 1 };
        const [first] = await runSearches(command, work);
        return { command, waitSeconds: first && (first.endedAt - start) / 1000 };
      }
      case 'v8':
        // Left lazy, V8 would compile each function during the first search that calls it.
        return {
          command: this.#onV8(this.#metered(), '--no-liftoff', '--no-wasm-lazy-compilation'),
        };
      case 'wasmer': {
        const compiled = join(this.#folder, 'engine.wasmu');
        const { seconds } =
          execute(this.#wasmer('compile', '--llvm', this.#metered(), '-o', compiled));
        const volume = this.#engine.files ? ['--volume', `${this.#files}:/`] : [];
        const command = this.#wasmer('run', '--llvm', ...volume, compiled);
        return { command, waitSeconds: seconds };
      }
      case 'wasm2c':
        return this.#program(buildWithWasm2c(this.#metered()));
      case 'native': case 'pgo':
        return this.#program(this.#engine[name]);
    }
  }

  #metered() {
    const path = join(this.#folder, 'metered.wasm');
    if (!existsSync(path)) execute(script(this.#meter, this.#unmetered, path));
    return path;
  }

  #drydock(cache: string, subcommand: string, ...options: string[]): Command {
    return {
      program: DRYDOCK,
      args: [subcommand, this.#engine.wasm, ...fileOptions(this.#engine), ...options],
      env: { DRYDOCK_CACHE: join(this.#folder, cache) },
    };
  }

  #run(cache: string) {
    return this.#drydock(cache, 'run', '--movetime', NO_TIME_LIMIT);
  }

  #onV8(wasm: string, ...flags: string[]) {
    const host = join(import.meta.dirname, 'v8_host.ts');
    return script('--no-warnings', ...flags, host, wasm, this.#files);
  }

  #wasmer(...args: string[]): Command {
    return { program: WASMER, args, env: { WASMER_DIR: join(this.#folder, 'wasmer') } };
  }

  #program(program?: string): Contestant | undefined {
    return program ? { command: { program, args: [], cwd: this.#files } } : undefined;
  }
}
