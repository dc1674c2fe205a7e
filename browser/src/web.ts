// The Platform of a page. Every request here is for a file of the site, and carries nothing.
import type { Platform } from './dock.ts';

/** Workers can share memory only on a page that is isolated, which needs a secure context. */
export const canPlayHere = () => globalThis.crossOriginIsolated && typeof SharedArrayBuffer === 'function';

export const web: Platform = {
  async load(module) {
    const reply = await fetch(`/core/${module}.wasm`).catch(() => undefined);
    if (!reply?.ok)
      throw new Error(`Could not fetch ${module}.wasm from the arena. Check the connection, and try again`);
    return new Uint8Array(await reply.arrayBuffer());
  },

  startWorker(task, listen) {
    const worker = new Worker(new URL('./web_worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Parameters<typeof listen>[0]>) => listen(data);
    worker.onerror = ({ message }) =>
      listen({ kind: 'failed', why: message || 'The browser could not start a worker' });
    worker.postMessage(task);
    return () => worker.terminate();
  },
};
