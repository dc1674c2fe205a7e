// Solves a challenge in workers, so that the page stays alive.
import type { Challenge } from '../api/types.ts';

const COUNTERS = 1_000_000_000;
const BATCH = 100_000;
const MOST_WORKERS = 4;

export interface Solving {
  /** Each hash is a fresh draw, so `chance` is that of having finished by now, and never reaches 1. */
  onProgress?: (progress: { hashes: number; chance: number }) => void;
  signal?: AbortSignal;
}

/** Resolves to the value of X-Arena-Pow. */
export async function solve({ challenge, bits }: Challenge, { onProgress, signal }: Solving = {}): Promise<string> {
  signal?.throwIfAborted();
  const wanted = Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 1, Math.ceil(2 ** bits / BATCH));
  const workers = Array.from(
    { length: wanted },
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );
  let [next, hashes] = [0, 0];
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason as Error));
      for (const worker of workers) {
        const assign = () => worker.postMessage([challenge, bits, next, (next += BATCH)]);
        worker.onerror = () => reject(new Error('The proof of work could not start. Reload the page, and try again'));
        worker.onmessage = ({ data: counter }: MessageEvent<number | null>) => {
          if (counter !== null) return resolve(`${challenge}:${counter}`);
          hashes += BATCH;
          onProgress?.({ hashes, chance: 1 - Math.exp(-hashes / 2 ** bits) });
          if (next < COUNTERS) assign();
          else if (hashes === COUNTERS) reject(new Error('No counter solves this challenge. Try again with another'));
        };
        assign();
      }
    });
  } finally {
    for (const worker of workers) worker.terminate();
  }
}
