// An installation, and a way to run it with the checkout, its build and its toolchain out of reach.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { realpathSync, renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DRYDOCK, Program } from '../queue/processes.ts';
import { scratchPath } from '../support/scratch.js';

export const CMAKE = process.env.CMAKE ?? 'cmake';
export const BUILD = resolve(DRYDOCK, '../..');
export const HIDDEN = [resolve(import.meta.dirname, '../..'), BUILD, join(BUILD, 'libexec/drydock/toolchain')].map((path) => realpathSync(path));

function install() {
  const [first, second] = [scratchPath('installed'), scratchPath('moved here')];
  execFileSync(CMAKE, ['--install', BUILD, '--prefix', first]);
  renameSync(first, second);
  return second;
}
export const PREFIX = realpathSync(process.env.DRYDOCK_INSTALLATION ?? install());

/** A test's `skip` option. Where it is set, the other tests run with nothing hidden. */
export const LACKS_MOUNTS = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', BUILD]).status !== 0 && 'this machine allows no mount namespace';

const CACHE = scratchPath('installed-cache');
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** Starts `words` with a bare environment. `hidden` are more folders to hide; `swaps` maps files to their stand-ins. */
export function apart(words, { env = {}, hidden = [], swaps = {} } = {}) {
  const settings = Object.entries({ PATH: '/usr/bin:/bin', DRYDOCK_CACHE: CACHE, ...env }).map((pair) => pair.join('='));
  const bare = ['-i', '-C', '/', ...settings, ...words];
  if (LACKS_MOUNTS) return new Program('env', bare);
  const mounts = [
    ...[...HIDDEN, ...hidden].map(quoted).map((folder) => `test ! -d ${folder} || mount -t tmpfs none ${folder}`),
    ...Object.entries(swaps).map(([file, standIn]) => `mount --bind ${quoted(standIn)} ${quoted(file)}`),
  ];
  return new Program('unshare', ['-rm', 'sh', '-ec', `${mounts.join('\n')}\nexec env "$@"`, 'sh', ...bare]);
}

/** What a program prints, which has to succeed. */
export async function outputOf(program) {
  assert.equal(await program.ended, 0, program.log);
  return program.stdout;
}

/** The installed `drydock`, under `--json`. `through` is a command that runs it. */
export const installed = (args, { prefix = PREFIX, through = [], ...options } = {}) =>
  apart([...through, join(prefix, 'bin/drydock'), ...args, '--json'], options);

/** The answer of the installed `drydock`, which may be a refusal. */
export async function ask(args, { input, ...options } = {}) {
  const program = installed(args, options);
  program.child.stdin.end(input);
  const status = await program.ended;
  assert.match(program.stdout, /^{/, program.log);
  const answer = JSON.parse(program.stdout);
  assert.equal(status, answer.ok === false ? 1 : 0, program.log);
  return answer;
}
