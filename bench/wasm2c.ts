// Builds a metered module with stock wasm2c, its own runtime and clang.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname, join } from 'node:path';
import { BUILD, execute, tool, TOOLCHAIN } from './tools.ts';

const HOST = join(import.meta.dirname, 'wasm2c_host.c');
const RUNTIME = join(TOOLCHAIN, 'share/wabt/wasm2c');
const FLAGS = ['-O2', '-march=native', '-ffp-contract=off', '-fbracket-depth=8192', '-w'];
const ENOSYS = 52;

/** Every import answers ENOSYS, unless the host has a better definition. */
function fallbacks(header: string) {
  const names = new Set(header.match(/\bw2c_wasi__snapshot__preview1_\w+/g));
  return [...names].map((name) => `__attribute__((weak)) int ${name}() { return ${ENOSYS}; }\n`);
}

/** The path of the program. It is kept between runs, as clang can take a minute over one. */
export function buildWithWasm2c(metered: string): string {
  const inputs = [metered, HOST, import.meta.filename, join(TOOLCHAIN, 'environment.yml')];
  const hash = createHash('sha256').update(cpus()[0]?.model ?? '');
  for (const path of inputs) hash.update(readFileSync(path));
  const program = join(BUILD, 'bench/wasm2c', hash.digest('hex').slice(0, 16));
  if (existsSync(program)) return program;

  const folder = dirname(metered);
  const [source, stubs] = [join(folder, 'engine.c'), join(folder, 'fallbacks.c')];
  execute(tool('wasm2c', '--enable-extended-const', '-n', 'engine', metered, '-o', source));
  writeFileSync(stubs, fallbacks(readFileSync(join(folder, 'engine.h'), 'utf8')).join(''));
  mkdirSync(dirname(program), { recursive: true });
  execute(tool('clang', ...FLAGS, `-I${folder}`, `-I${TOOLCHAIN}/include`, source, stubs, HOST,
    ...['impl', 'mem-impl', 'exceptions-impl'].map((part) => `${RUNTIME}/wasm-rt-${part}.c`),
    '-fuse-ld=lld', '-lm', '-o', `${program}.part`));
  renameSync(`${program}.part`, program);
  return program;
}
