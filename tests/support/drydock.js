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

function execute(program, args, { input = '', env = {}, level } = {}) {
  const options = {
    env: { ...process.env, DRYDOCK_CACHE: CACHE, ...level && { DRYDOCK_CPU_LEVEL: level }, ...env },
    maxBuffer: Infinity,
    timeout: PATIENCE_MS,
    killSignal: 'SIGKILL',
  };
  return new Promise((done, fail) => {
    const child = execFile(program, args.map(String), options, (error, stdout, stderr) => {
      if (error?.syscall) fail(error);
      else done({ status: error?.signal ?? error?.code ?? 0, stdout, stderr });
    });
    // A command that fails early never reads its input.
    child.stdin.on('error', () => {}).end(input);
  });
}

/** Resolves to `{status, stdout, stderr}`. The status of a killed process is its signal's name. */
export const drydock = (args, options) => execute(DRYDOCK, args, options);

function answerIn({ status, stdout, stderr }, args) {
  const story = `drydock ${args.join(' ')} ended with ${status}: ${stdout}${stderr}`;
  assert.ok(stdout.startsWith('{'), story);
  const answer = JSON.parse(stdout);
  assert.equal(status, answer.ok === false ? 1 : 0, story);
  return answer;
}

/** The answer of a command under `--json`, which may be a refusal. */
export const drydockJson = async (args, options) =>
  answerIn(await drydock([...args, '--json'], options), args);

/** The answer of a command that has to succeed. */
export async function succeed(args, options) {
  const answer = await drydockJson(args, options);
  assert.ok(answer.ok !== false, `drydock ${args.join(' ')}: ${JSON.stringify(answer.error)}`);
  return answer;
}

export const check = (path) => drydockJson(['check', path]);

/** `check` of each path. A shell starts a process in a fraction of the time that Node takes. */
export async function checkEach(paths) {
  const script = 'for path; do "$0" check "$path" --json; printf "\\0%s\\0" $?; done';
  const { status, stdout, stderr } = await execute('sh', ['-c', script, DRYDOCK, ...paths]);
  assert.equal(status, 0, stderr);
  const fields = stdout.split('\0');
  return paths.map((path, n) =>
    answerIn({ status: Number(fields[2 * n + 1]), stdout: fields[2 * n], stderr }, ['check', path]));
}

/** Puts the best build in the cache. Falling back on the quick one would leave it untested. */
export async function compile(path, flags = [], options = {}) {
  const { tier, setback } = await succeed(['compile', path, ...flags], options);
  assert.equal(tier, 'best', setback);
}

const compiled = new Map();
function compileOnce(path, options) {
  const key = JSON.stringify([path, options]);
  if (!compiled.has(key)) compiled.set(key, compile(path, [], options));
  return compiled.get(key);
}

/** Gives the engine one turn for each line, and resolves to `{turns, end}`.
 * DRYDOCK_COMPILED=1 makes it run the best build. */
export async function run(path, lines = [], { movetime, ...options } = {}) {
  if (process.env.DRYDOCK_COMPILED === '1') await compileOnce(path, options);
  const input = lines.map((line) => `${line}\n`).join('');
  return succeed(['run', path, ...movetime ? ['--movetime', movetime] : []], { input, ...options });
}

/** A test's `skip` option: why this machine cannot run code for an x86-64 level, or false. */
export async function lacksLevel(level) {
  const engine = save(assemble('(module (memory 1) (func (export "_start")))'));
  const { error } = await drydockJson(['run', engine], { level });
  return error?.code === 'cpu_unsupported' && `this CPU lacks x86-64-v${level}`;
}
