// node bundle.ts VERSION MODULES OUTPUT...
// Makes arena.mjs, with the .wasm files of the folder MODULES inside it.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

const [version = '', folder = '', ...outputs] = process.argv.slice(2);

const built = await build({
  configFile: false,
  logLevel: 'warn',
  root: import.meta.dirname,
  build: { ssr: 'tool/main.ts', target: 'node20', write: false, rolldownOptions: { output: { comments: false } } },
});
if (!('output' in built) || built.output.length !== 1) throw new Error('arena.mjs must be one file');

const modules = readdirSync(folder)
  .sort()
  .map((name) => [
    basename(name, '.wasm'),
    gzipSync(readFileSync(join(folder, name)), { level: 9 }).toString('base64'),
  ]);
// Not minified, and with the modules last, so that an author can read what it does with a key.
const text = `#!/usr/bin/env node
// Drydock ${version}, under the MIT licence. Needs Node.js 20 or later. See: node arena.mjs --help
${built.output[0].code}
function bundled() {
  return ${JSON.stringify({ version, modules: Object.fromEntries(modules) as unknown })};
}
`;
for (const output of outputs) {
  mkdirSync(dirname(output), { recursive: true });
  writeFileSync(output, text, { mode: 0o755 });
}
