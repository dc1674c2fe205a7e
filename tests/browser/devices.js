// The core in Node's workers and in Chromium's, behind one interface, so that each case runs on both.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'vite';
import { Dock } from '../../browser/src/dock.ts';
import { visit } from '../site/chromium.js';
import { DRYDOCK } from '../support/drydock.js';
import { ARENA_TOOL } from './tool.js';

const moduleAt = (path) => readFileSync(resolve(DRYDOCK, '../../share/drydock/web', `.${path}`));

/** `files` are `[path, content]`. */
export const engineOf = (wasm, files = [], name = 'engine') => ({
  name,
  wasm: new Uint8Array(wasm),
  files: files.map(([path, bytes]) => ({ path, bytes: new Uint8Array(Buffer.from(bytes)) })),
});

export const engineAt = (path) => engineOf(readFileSync(path), [], basename(path, '.wasm'));

/** The turns that `drydock run` makes of these lines. */
export function scriptOf(lines = [], { movetime = 100, seed = 0 } = {}) {
  const inputs = ['', ...(lines.join('\n').match(/^position.*\n.*|.+/gm) ?? [])];
  const turns = inputs.map((input) => ({ input, limit: /^(|uci|usi|isready)$/.test(input) ? 200 : movetime }));
  return { seed, side: 'black', turns };
}

/** Calls a method of a Dock. A Failure becomes `{ok: false, error}`, as the commands print it. */
const call = (dock, method, args) =>
  dock[method](...args).catch(({ code, message, hint, stack }) => {
    if (!hint) throw new Error(stack);
    return { ok: false, error: { code, message, hint } };
  });

const methodsOver = (forward) =>
  Object.fromEntries(
    ['check', 'detectGame', 'play', 'tryOut', 'run'].map((method) => [method, (...args) => forward(method, args)]),
  );

/** Its workers are those of arena.mjs. `stackSizeMb` may stand for a poorer device's. */
export async function inNode(_context, { stackSizeMb = 4 } = {}) {
  const dock = await Dock.open({
    load: async (name) => moduleAt(`/core/${name}.wasm`),
    startWorker(task, listen) {
      const resourceLimits = task.job === 'engine' ? { stackSizeMb } : {};
      const worker = new Worker(ARENA_TOOL, { workerData: task, resourceLimits }).on('message', listen);
      return () => worker.terminate();
    },
  });
  return methodsOver((method, args) => call(dock, method, args));
}

let bundling;
const bundle = () =>
  (bundling ??= build({
    configFile: false,
    logLevel: 'warn',
    root: import.meta.dirname,
    worker: { format: 'es' },
    build: {
      write: false,
      rolldownOptions: { input: resolve(import.meta.dirname, 'page.js'), output: { entryFileNames: 'page.js' } },
    },
  }));

/** An isolated page with nothing in it but a Dock. */
export async function inChromium(context) {
  const { output } = await bundle();
  const server = createServer(({ url }, reply) => {
    const script = output.find(({ fileName }) => `/${fileName}` === url);
    reply.writeHead(200, {
      'Content-Type': script ? 'text/javascript' : 'text/html',
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    });
    reply.end(
      script?.code ??
        script?.source ??
        (url.endsWith('.wasm') ? moduleAt(url) : '<script type="module" src="/page.js"></script>'),
    );
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  context.after(() => server.close().closeAllConnections());
  const page = await visit(context, `http://127.0.0.1:${server.address().port}/`);
  const asText = (_, value) =>
    value instanceof Uint8Array ? { base64: Buffer.from(value).toString('base64') } : value;
  return methodsOver(async (method, args) =>
    JSON.parse(await page.evaluate(`callDock(${call}, "${method}", ${JSON.stringify(JSON.stringify(args, asText))})`)),
  );
}

export const DEVICES = [
  ['Node', inNode],
  ['Chromium', inChromium],
];
