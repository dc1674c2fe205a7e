// Asks the toolchain which of its files are used. Paths come back relative to it.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, relative, resolve } from 'node:path';

function run(program: string, args: string[], cwd?: string) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
  return stdout + stderr;
}

/** The libraries that `programs` load, but for the system's own: the C library, and libnats. */
export function librariesOf(toolchain: string, programs: string[]) {
  const libraries = new Set<string>();
  for (let files = programs; files.length > 0; ) {
    const needed = run(join(toolchain, 'bin/llvm-readelf'), ['--dynamic', ...files]).matchAll(/\(NEEDED\).*\[(.+)\]/g);
    files = [];
    for (const [, name = ''] of needed) {
      const library = `lib/${basename(name)}`;
      if (libraries.has(library) || !existsSync(join(toolchain, library))) continue;
      libraries.add(library);
      files.push(join(toolchain, library));
    }
  }
  return [...libraries];
}

/** What the C of an engine includes. An engine with vectors includes all that any other does. */
export function headersOfEngines(build: string, toolchain: string) {
  const home = realpathSync(toolchain);
  const folder = mkdtempSync(join(tmpdir(), 'drydock-'));
  try {
    writeFileSync(join(folder, 'counters'), '');
    run(join(build, 'libexec/drydock/drydock-translate'), ['quick', join(build, 'share/drydock/engines/neural.wasm'), 'counters'], folder);
    const sources = readdirSync(folder).filter((name) => name.endsWith('.c'));
    const listing = run(join(home, 'bin/clang'), ['-std=gnu23', '-march=x86-64-v2', '-O3', '-w', '-MM', '-H', ...sources], folder);
    const headers = [...listing.matchAll(/^\.+ (.+)$/gm)].map(([, path = '']) => relative(home, resolve(folder, path)));
    return [...new Set(headers)].filter((path) => !path.startsWith('..'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
