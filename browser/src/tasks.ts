// What a worker is given, once, and what it sends back.
import type { Bytes, Engine, Progress } from './types.ts';

export interface EngineTask {
  job: 'engine';
  core: WebAssembly.Module;
  engine: Engine;
  /** From the referee's core, for the engine's. */
  setup: Bytes;
  mailbox: SharedArrayBuffer;
}

export interface RefereeTask {
  /** The core's export of that name, which takes `order` as JSON. */
  job: 'detect_game' | 'play_game' | 'try_engine' | 'run_turns';
  core: WebAssembly.Module;
  order: object;
  /** The author's own comes first. */
  engines: Engine[];
}

export type Task = EngineTask | RefereeTask;

/** A worker that sleeps cannot start another, so the referee asks the first thread to. */
export type Notice =
  | { kind: 'start'; worker: number; engine: number; setup: Bytes; mailbox: SharedArrayBuffer }
  | { kind: 'end'; worker: number }
  | { kind: 'progress'; progress: Progress }
  | { kind: 'done'; answer: unknown }
  | { kind: 'failed'; why: string };

export type Notify = (notice: Notice) => void;

/** Starts a worker on `task`, and returns what ends it. A worker that breaks has `failed`. */
export type StartWorker = (task: Task, listen: Notify) => () => void;

/** The referee's failure when a worker has failed. */
export const deviceProblem = (why: string) => ({
  code: 'sandbox_failed',
  message: why,
  hint: "This is not the engine's fault. Free some memory and try again, or use another device.",
});
