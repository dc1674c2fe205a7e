// `drydock new`, what a real compiler's output looks like to the other commands, and completion.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DRYDOCK, drydock, drydockJson, succeed } from '../support/drydock.js';
import { scratchPath } from '../support/scratch.js';

test('a new starter builds with no set-up, passes its check, and has names', async (context) => {
  const folder = scratchPath('my engine');
  const engine = join(folder, 'engine.wasm');
  const make = (...flags) => execFileSync('make', flags, { cwd: folder, env: { PATH: '/usr/bin:/bin' } });
  mkdirSync(join(folder, '.git'), { recursive: true });
  const { files } = await succeed(['new', folder, '--game', 'Chess', '--lang', 'C']);
  assert.deepEqual(readdirSync(folder).sort(), ['.git', ...files].sort());
  make();
  await succeed(['check', engine, '--game', 'chess', '--movetime', 1]);
  const { functions } = await succeed(['profile', engine, '--movetime', 1]);
  assert.ok(functions.some(({ name, calls }) => name === 'evaluate' && calls > 100));

  await context.test('with too small a stack, that is what it is told', async () => {
    make('-W', 'main.c', 'STACK_BYTES=8192');
    const { diagnosis } = await drydockJson(['check', engine, '--game', 'chess', '--movetime', 10]);
    const [{ message, details }] = diagnosis.findings;
    assert.equal(message, 'Its stack of 8.0 KiB overflowed.');
    assert.ok(details.includes('in find_best_move'), details);
  });
});

test('new writes over nothing', async () => {
  const folder = scratchPath('work');
  mkdirSync(folder);
  writeFileSync(join(folder, 'Makefile'), 'mine');
  assert.equal((await drydockJson(['new', folder, '--game', 'shogi'])).error.code, 'folder_not_empty');
  assert.equal((await drydockJson(['new', join(folder, 'Makefile'), '--game', 'shogi'])).ok, false);
  assert.equal(readFileSync(join(folder, 'Makefile'), 'utf8'), 'mine');
  assert.equal((await drydock(['new', scratchPath('go'), '--game', 'chess', '--lang', 'go'])).status, 2);
});

const COMPLETIONS = [
  ['drydock pro', 'profile'],
  ['drydock profile e.wasm --json --fl', '--flame'],
  ['drydock play e.wasm --game ', 'chess shogi'],
  ['drydock new dir --lang c', 'c cpp'],
  ['drydock admin --data d re', 'resume remove reinstate replace-key reference'],
  ['drydock admin --data d remove x --hi', '--hide-name'],
  ['drydock completion ', 'bash zsh fish'],
  // The shell then offers files.
  ['drydock play ', ''],
  ['drydock play e.wasm --opponent ', ''],
];
test('bash completes commands, options and their choices', () => {
  const script = `source <("$0" completion bash); COMP_LINE=$1; COMP_POINT=\${#1}; _drydock "$0"; echo "\${COMPREPLY[*]}"`;
  for (const [line, words] of COMPLETIONS) {
    assert.equal(execFileSync('bash', ['-c', script, DRYDOCK, line], { encoding: 'utf8' }), `${words}\n`, line);
  }
});
