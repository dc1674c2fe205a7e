// A folder of engines: NAME.wasm, and beside it any of NAME.native, NAME.pgo and NAME.files/.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

export interface Engine {
  name: string;
  wasm: string;
  /** The same source built for this machine, plainly and with LTO and a profile. */
  native?: string;
  pgo?: string;
  /** The folder that the module sees as `/`, and that its twins run in. */
  files?: string;
}

export function engineIn(folder: string, name: string): Engine {
  const stem = resolve(folder, name);
  const [native, pgo, files] = ['native', 'pgo', 'files']
    .map((ending) => existsSync(`${stem}.${ending}`) ? `${stem}.${ending}` : undefined);
  return { name, wasm: `${stem}.wasm`, native, pgo, files };
}

/** All of the folder's engines, or those named. */
export function enginesIn(folder: string, only?: string[]): Engine[] {
  const names = readdirSync(folder).filter((file) => file.endsWith('.wasm'))
    .map((file) => basename(file, '.wasm')).sort();
  const missing = only?.find((name) => !names.includes(name));
  if (missing !== undefined || names.length === 0) {
    throw new Error(`${folder} has no ${missing ?? 'NAME'}.wasm`);
  }
  return (only ?? names).map((name) => engineIn(folder, name));
}

/** The `--file` options that give Drydock an engine's data files. */
export function fileOptions({ files }: Engine): string[] {
  if (!files) return [];
  return readdirSync(files, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(files, path)).isFile())
    .flatMap((path) => ['--file', `${path}=${join(files, path)}`]);
}
