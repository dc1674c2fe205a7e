// Builds NAME.pgo: an engine's native twin with link-time optimisation and a profile.
//
//   node bench/pgo_twins.ts SOURCES LIST OUT
//
// Each line of LIST is `NAME PACKAGE COMPILER ARGUMENT...`, and `#` starts a comment. PACKAGE is
// ignored. The rest is a clang command, which a shell runs in SOURCES/NAME/src, or SOURCES/NAME.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { engineIn } from './engines.ts';
import { TRAINING } from './positions.ts';
import { depthFor, gameOf } from './searches.ts';
import { complain, execute, tool } from './tools.ts';

const FLAGS = '-O2 -march=native -ffp-contract=off -DNDEBUG -flto -fuse-ld=lld -w';
const TRAINING_SECONDS = 1;

async function buildTwin(name: string, compile: string, sources: string, out: string) {
  const cwd = [join(sources, name, 'src'), join(sources, name)].find((path) => existsSync(path));
  if (!cwd) throw new Error(`${sources} has no folder ${name}`);
  const build = (...args: string[]) =>
    execute({ program: 'sh', args: ['-c', `${compile} ${FLAGS} "$@"`, 'sh', ...args], cwd });

  const folder = mkdtempSync(join(tmpdir(), 'drydock-pgo-'));
  try {
    const counts = join(folder, 'counts');
    const program = join(folder, 'counting');
    build(`-fprofile-generate=${counts}`, '-o', program);
    const command = { program, args: [], cwd: engineIn(out, name).files };
    const game = await gameOf(name, command);
    // Each depth that is tried adds to the counts, so finding one is the training.
    await depthFor(TRAINING_SECONDS, command, { game, positions: TRAINING[game] });
    const profile = join(folder, 'profile');
    execute(tool('llvm-profdata', 'merge', counts, '-o', profile));
    build(`-fprofile-use=${profile}`, '-s', '-o', resolve(out, `${name}.pgo`));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function main([sources, list, out]: string[]) {
  if (!sources || !list || !out) throw new Error('usage: node pgo_twins.ts SOURCES LIST OUT');
  mkdirSync(out, { recursive: true });
  for (const line of readFileSync(list, 'utf8').split('\n')) {
    const [name, , ...compile] = line.replace(/#.*/, '').trim().split(/\s+/);
    if (!name) continue;
    await buildTwin(name, compile.join(' '), sources, out);
    console.log(`Built ${join(out, name)}.pgo`);
  }
}

await main(process.argv.slice(2)).catch(complain);
