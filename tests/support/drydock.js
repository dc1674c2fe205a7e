// Runs the `drydock` command of the build that DRYDOCK_BUILD names, with a cache of its own.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { save, scratchPath } from './scratch.js';
import { assemble } from './wat.js';

const build = process.env.DRYDOCK_BUILD ?? resolve(import.meta.dirname, '../../build');
export const DRYDOCK = resolve(build, 'bin/drydock');
export const CACHE = scratchPath('cache');
export const CPU_LEVELS = [2, 3, 4];
// Longer than the command's own limits, so that those are the ones that a test meets.
const PATIENCE_MS = 300_000;

/** Resolves to `{status, stdout, stderr}`. The status of a killed process is its signal's name. */
export function drydock(args, { input = '', env = {}, level } = {}) {
  const options = {
    env: { ...process.env, DRYDOCK_CACHE: CACHE, ...level && { DRYDOCK_CPU_LEVEL: level }, ...env },
    maxBuffer: Infinity,
    timeout: PATIENCE_MS,
    killSignal: 'SIGKILL',
  };
  return new Promise((done, fail) => {
    const child = execFile(DRYDOCK, args.map(String), options, (error, stdout, stderr) => {
      if (error?.syscall) fail(error);
      else done({ status: error?.signal ?? error?.code ?? 0, stdout, stderr });
    });
    // A command that fails early never reads its input.
    child.stdin.on('error', () => {}).end(input);
  });
}

/** The answer of a command under `--json`, which may be a refusal. */
export async function drydockJson(args, options) {
  const { status, stdout, stderr } = await drydock([...args, '--json'], options);
  const story = `drydock ${args.join(' ')} ended with ${status}: ${stdout}${stderr}`;
  assert.ok(stdout.startsWith('{'), story);
  const answer = JSON.parse(stdout);
  assert.equal(status, answer.ok === false ? 1 : 0, story);
  return answer;
}

/** The answer of a command that has to succeed. */
export async function succeed(args, options) {
  const answer = await drydockJson(args, options);
  assert.ok(answer.ok !== false, `drydock ${args.join(' ')}: ${JSON.stringify(answer.error)}`);
  return answer;
}

export const check = (path) => drydockJson(['check', path]);

/** Puts the best build in the cache. Falling back on the quick one would leave it untested. */
export async function compile(path, flags = [], options = {}) {
  const { tier, setback } = await succeed(['compile', path, ...flags], options);
  assert.equal(tier, 'best', setback);
}

/** Gives the engine one turn for each line, and resolves to `{turns, end}`.
 * DRYDOCK_COMPILED=1 makes it run the best build. */
export async function run(path, lines = [], { movetime, ...options } = {}) {
  if (process.env.DRYDOCK_COMPILED === '1') await compile(path, [], options);
  const input = lines.map((line) => `${line}\n`).join('');
  return succeed(['run', path, ...movetime ? ['--movetime', movetime] : []], { input, ...options });
}

/** A test's `skip` option: why this machine cannot run code for an x86-64 level, or false. */
export async function lacksLevel(level) {
  const engine = save(assemble('(module (memory 1) (func (export "_start")))'));
  const { error } = await drydockJson(['run', engine], { level });
  return error?.code === 'cpu_unsupported' && `this CPU lacks x86-64-v${level}`;
}
