// Runs the arena.mjs of the build. DRYDOCK_NODE names another Node.js to run it with.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { DRYDOCK } from '../support/drydock.js';

export const ARENA_TOOL = resolve(DRYDOCK, '../../tools/arena.mjs');

/** Resolves to `{status, stdout, stderr}`. `flags` are Node's own. */
export function tool(args, { input = '', cwd, path = ARENA_TOOL, flags = [] } = {}) {
  return new Promise((done) => {
    const options = { cwd, maxBuffer: Infinity, timeout: 600_000 };
    const child = execFile(
      process.env.DRYDOCK_NODE ?? process.execPath,
      [...flags, path, ...args.map(String)],
      options,
      (error, stdout, stderr) => done({ status: error?.signal ?? error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

/** The answer under `--json`, which may be a failure. */
export async function toolJson(args, options) {
  const { status, stdout, stderr } = await tool([...args, '--json'], options);
  assert.ok(stdout.startsWith('{'), `${status}: ${stdout}${stderr}`);
  const answer = JSON.parse(stdout);
  assert.equal(status, answer.ok !== false ? 0 : answer.error.code === 'usage' ? 2 : 1);
  return answer;
}
