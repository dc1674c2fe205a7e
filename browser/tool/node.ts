// The Platform of arena.mjs, whose workers run the same file.
import { Worker } from 'node:worker_threads';
import { gunzipSync } from 'node:zlib';
import type { Platform } from '../src/dock.ts';

/** bundle.ts adds it. Each module is gzipped, and in base64. */
declare function bundled(): { version: string; modules: Record<string, string> };

// The contract bounds the weight of frames, and not their size in a compiler's code.
const STACK_MIB = 64;

export const version = () => bundled().version;

export const node: Platform = {
  load: (module) => Promise.resolve(new Uint8Array(gunzipSync(Buffer.from(bundled().modules[module]!, 'base64')))),

  startWorker(task, listen) {
    const worker = new Worker(new URL(import.meta.url), {
      workerData: task,
      resourceLimits: { stackSizeMb: STACK_MIB },
    });
    worker.on('message', listen).on('error', ({ message }: Error) => listen({ kind: 'failed', why: message }));
    return () => void worker.terminate();
  },
};
