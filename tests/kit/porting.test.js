// Programs written for threads, files and jumps, built with the porting kit's one flag.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { run, succeed } from '../support/drydock.js';
import { save, scratchPath } from '../support/scratch.js';
import { copyTemplate, make, SHARE } from './folders.js';

/** Builds the `sources`, by name, with a starter's Makefile. Gives the module and the warnings. */
function build(language, flags, sources) {
  const folder = scratchPath('port');
  mkdirSync(folder);
  cpSync(join(copyTemplate(`chess-${language}`), 'Makefile'), join(folder, 'Makefile'));
  for (const [name, text] of Object.entries(sources)) writeFileSync(join(folder, name), text);
  const { status, stderr } = make(folder, `FLAGS=${flags} -Wall -Wextra -I"${join(SHARE, 'porting')}"`);
  assert.equal(status, 0, stderr);
  return { engine: join(folder, 'engine.wasm'), warnings: stderr };
}

const including = (name) => `#include "${join(import.meta.dirname, name)}"\n`;

test('an engine that uses every stand-in plays a whole game', async () => {
  const { engine, warnings } = build('cpp', '-std=c++23 -fno-exceptions -O1', {
    'engine.cpp': including('threaded_engine.cpp'),
    // A second file that defines the same stand-ins must link with the first.
    'other.cpp': '#include <pthread.h>\n#include <semaphore.h>\n#include <setjmp.h>\n',
  });
  assert.equal(warnings, '');
  const file = ['--file', `name.txt=${save('From a file', 'name.txt')}`];
  const { turns } = await succeed(['run', engine, ...file], { input: 'uci\nisready\n' });
  assert.deepEqual(turns.map(({ output }) => output), ['', 'id name From a file\nuciok\n', 'readyok\n']);
  const { result, moves } = await succeed(['play', engine, ...file, '--movetime', 5, '--seed', 1]);
  assert.match(result.reason, /^(checkmate|stalemate|repetition|fifty_moves|max_moves|insufficient_material)$/);
  assert.ok(moves.length > 10);
});

test('the headers suit C++14, each included before the streams or after', () => {
  const headers = ['mutex', 'shared_mutex', 'thread', 'condition_variable', 'future', 'fstream', 'iostream'];
  const text = (names) => names.map((name) => `#include <${name}>\n`).join('');
  const use = 'int main() { std::mutex m; std::thread([&](int) { std::lock_guard<std::mutex> g(m); }, 1).join(); }';
  const { warnings } = build('cpp', '-std=c++14 -fno-exceptions', {
    'one.cpp': text(headers), 'other.cpp': text(headers.toReversed()) + use,
  });
  assert.equal(warnings, '');
});

describe('a program in C', () => {
  let engine, warnings;
  before(() => ({ engine, warnings } = build('c', '-O2', { 'waits.c': including('waits.c') })));

  test('is warned of jumps as it compiles', () => {
    assert.match(warnings, /longjmp cannot work here/);
    assert.match(warnings, /pthread_exit cannot leave/);
  });

  test('has threads that hand work to each other', async () => {
    const { turns, end } = await run(engine, ['cooperate', 'more']);
    assert.equal(end, 'waiting');
    assert.deepEqual(turns.map(({ output }) => output),
      ['', 'worker sees no value\ndestroyed\nreturned, kept\nnests\n', 'thread read more\n']);
  });

  for (const [word, ending, reason] of [
    ['idle', 'crash', /waits for a signal/],
    ['starve', 'crash', /waits for a signal/],
    ['deadlock', 'crash', /waits for a lock/],
    ['timer', 'crash', /timer thread/],
    ['reader', 'crash', /reads standard input/],
    ['spin', 'crash', /keeps yielding/],
    ['exit', 'crash', /pthread_exit/],
    ['jump', 'crash', /longjmp cannot work/],
    ['nonblocking', 'crash', /non-blocking/],
    ['doze', 'timeout', /The engine sleeps/],
    ['flag', 'timeout', /until another thread sets a flag/],
  ]) {
    test(`is told why "${word}" cannot work`, async () => {
      const { turns, end } = await run(engine, [word], { movetime: 5 });
      assert.equal(end, ending);
      assert.match(turns.at(-1).stderr.trim().split('\n').at(-1), reason);
    });
  }
});
