// Checks and plays engines on this device. A page and arena.mjs differ only in their Platform.
import { Core } from './core.ts';
import { Mailbox } from './mailbox.ts';
import { deviceProblem, type RefereeTask, type StartWorker } from './tasks.ts';
import {
  type Admission,
  type Bytes,
  type CheckReport,
  type Ending,
  type Engine,
  Failure,
  type GameKind,
  type GamePlan,
  type GameRecord,
  type GameSettings,
  type Problem,
  type Progress,
  type Script,
  type Terms,
  type Transcript,
  type Trials,
} from './types.ts';

export interface Platform {
  load(module: 'core' | `starter-${GameKind}`): Promise<Bytes>;
  startWorker: StartWorker;
}

export interface Watching {
  onProgress?: (progress: Progress) => void;
  /** Ends every worker at once. */
  signal?: AbortSignal;
}

export interface PlayedGame extends Ending {
  record: GameRecord;
}

/** Short enough to type again. */
export const drawSeed = () => crypto.getRandomValues(new Uint32Array(1))[0]!;

async function sha256(bytes: Bytes): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

const entrantOf = async ({ name, wasm }: Engine) => ({ name, sha256: await sha256(wasm) });

const hashesOf = async ({ wasm, files }: Engine) => ({
  rawSha256: await sha256(wasm),
  files: await Promise.all(
    files.map(async ({ path, bytes }) => ({ path, bytes: bytes.length, sha256: await sha256(bytes) })),
  ),
});

function orThrow<Answer extends object>(answer: Answer | { error: Problem }): Answer {
  if ('error' in answer) throw new Failure(answer.error);
  return answer;
}

export class Dock {
  readonly terms: Terms;
  readonly #platform: Platform;
  readonly #core: WebAssembly.Module;

  private constructor(platform: Platform, core: WebAssembly.Module, terms: Terms) {
    this.#platform = platform;
    this.#core = core;
    this.terms = terms;
  }

  static async open(platform: Platform): Promise<Dock> {
    const module = await WebAssembly.compile(await platform.load('core'));
    const core = await Core.start(module);
    core.exports.terms();
    return new Dock(platform, module, core.takeJson());
  }

  async starter(game: GameKind): Promise<Engine> {
    const name = `starter-${game}` as const;
    return { name, wasm: await this.#platform.load(name), files: [] };
  }

  /** A refusal is thrown, as a Failure. The engines of the other methods must have passed this. */
  async check(engine: Engine): Promise<CheckReport> {
    const core = await Core.start(this.#core);
    core.putEngine(engine);
    core.exports.check();
    const admission = orThrow<Admission>(core.takeJson());
    return { ok: true, ...(await hashesOf(engine)), ...admission };
  }

  /** Null when it answers neither handshake. */
  async detectGame(engine: Engine, watching: Watching = {}): Promise<GameKind | null> {
    return (await this.#referee<{ game: GameKind | null }>('detect_game', {}, [engine], watching)).game;
  }

  /** Whether it completes that game's handshake. */
  async answers(engine: Engine, game: GameKind): Promise<boolean> {
    return (await this.#referee<{ game: GameKind | null }>('detect_game', { game }, [engine], {})).game === game;
  }

  async play(plan: GamePlan, engine: Engine, opponent: Engine, watching: Watching = {}): Promise<PlayedGame> {
    const players = await Promise.all([engine, opponent].map(entrantOf));
    const ending = await this.#referee<Ending>('play_game', { ...plan, players }, [engine, opponent], watching);
    return { ...ending, record: JSON.parse(ending.files.json) as GameRecord };
  }

  /** Tries it on what most often goes wrong in a first game. */
  async tryOut(settings: GameSettings, engine: Engine): Promise<Trials> {
    return this.#referee('try_engine', { ...settings, players: [await entrantOf(engine)] }, [engine], {});
  }

  run(script: Script, engine: Engine): Promise<Transcript> {
    return this.#referee('run_turns', script, [engine], {});
  }

  async #referee<Answer extends object>(
    job: RefereeTask['job'],
    order: object,
    engines: Engine[],
    { onProgress, signal }: Watching,
  ) {
    signal?.throwIfAborted();
    const [core, { startWorker }] = [this.#core, this.#platform];
    const enders = new Map<number | 'referee', () => void>();
    let abort = () => {};
    try {
      return orThrow(
        await new Promise<Answer>((resolve, reject) => {
          signal?.addEventListener('abort', (abort = () => reject(signal.reason as Error)));
          enders.set(
            'referee',
            startWorker({ job, core, order, engines }, (notice) => {
              if (enders.size === 0) return;
              switch (notice.kind) {
                case 'start': {
                  const { worker, engine, setup, mailbox } = notice;
                  return enders.set(
                    worker,
                    startWorker({ job: 'engine', core, engine: engines[engine]!, setup, mailbox }, (news) => {
                      if (news.kind === 'failed') new Mailbox(mailbox).excuse(news.why);
                    }),
                  );
                }
                case 'end':
                  return enders.get(notice.worker)?.();
                case 'progress':
                  return onProgress?.(notice.progress);
                case 'done':
                  return resolve(notice.answer as Answer);
                case 'failed':
                  return reject(new Failure(deviceProblem(`The referee failed: ${notice.why}`)));
              }
            }),
          );
        }),
      );
    } finally {
      signal?.removeEventListener('abort', abort);
      for (const end of enders.values()) end();
      enders.clear();
    }
  }
}
