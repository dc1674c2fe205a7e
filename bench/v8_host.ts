// Runs a module on V8 with Node's own WASI.
//
//   node v8_host.ts ENGINE.wasm [FOLDER]
import { readFileSync } from 'node:fs';
import { WASI } from 'node:wasi';

const [path = '', files] = process.argv.slice(2);
const preopens: Record<string, string> = files ? { '/': files } : {};
const wasi = new WASI({ version: 'preview1', args: ['engine'], preopens });
const module = new WebAssembly.Module(readFileSync(path));
process.exitCode =
  wasi.start(new WebAssembly.Instance(module, wasi.getImportObject() as WebAssembly.Imports));
