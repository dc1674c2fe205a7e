// Matches through workers when nothing fails.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { drydockJson } from '../support/drydock.js';
import { scripted } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';
import { DRYDOCK } from './processes.ts';
import { localGames, Yard } from './yard.js';

// A match would mend either by playing the game itself.
const PLAYED_AGAIN = /failed on the worker|taken from the worker/;

test('a match through two workers gives the games of a local one, beside another match', async (context) => {
  const expected = await localGames(8);
  const yard = await Yard.open(context);
  const workers = [await yard.worker('one'), await yard.worker('two')];
  // Its games have the same ids.
  const other = yard.match(2, { more: ['--seed', 1] });
  const match = yard.match(8);
  assert.equal(await match.journal(), expected);
  assert.ok(!expected.includes((await other.journal()).split('\n')[0]));
  assert.doesNotMatch(match.log + other.log, PLAYED_AGAIN);
  for (const worker of workers) {
    assert.match(worker.log, /Game \d starts/);
    assert.equal(await worker.stop('SIGTERM'), 0);
  }
});

test('a data file of many messages reaches the worker whole', async (context) => {
  const yard = await Yard.open(context);
  await yard.worker('one');
  const engine = scripted(['uciok\n', 'readyok\n', 'bestmove 0000\n']);
  const match = yard.match(1, { engines: [engine, engine], more: ['--file', `book=${save(randomBytes(3 << 20))}`] });
  assert.deepEqual((await match.answer()).reasons, { resign: 1 });
  assert.doesNotMatch(match.log, PLAYED_AGAIN);
});

test('a worker of another rules version takes no job, and neither does rubbish stop one', async (context) => {
  const yard = await Yard.open(context);
  const later = await yard.standIn('later', 'rules');
  const match = yard.match(2);
  await match.says(/later gets no job[^]*There is no worker/);
  await yard.publish(['drydock.1-1.queued.jobs', '{"id":'], ['drydock.1-1.queued.jobs', ''], ['drydock.workers.x', '[]\n']);
  const worker = await yard.worker('one');
  assert.equal(await match.journal(), await localGames(2));
  await worker.says(/is no job[^]*is no job/);
  assert.doesNotMatch(later.log, /starts/);
});

test('Ctrl-C ends a match that waits, and its jobs are not played', async (context) => {
  const yard = await Yard.open(context);
  const left = yard.match(8);
  await left.says(/There is no worker/);
  assert.equal(await left.stop('SIGINT'), 'SIGINT');
  const worker = await yard.standIn('one', 'instant');
  await yard.match(1).journal();
  assert.equal(worker.log.match(/starts/g).length, 1);
});

test('a match with a decision model is refused', async (context) => {
  const yard = await Yard.open(context);
  const match = yard.match(1, { engines: ['starter', `decision:http://127.0.0.1:${yard.broker.port}`] });
  assert.match((await match.answer()).error.message, /cannot play through --queue/);
});

test('only --queue needs libnats', async () => {
  const env = { LD_LIBRARY_PATH: scratchPath('libraries') };
  const [name] = /libnats\S+/.exec(execFileSync('ldd', [join(DRYDOCK, '../../libexec/drydock/drydock-queue')]));
  mkdirSync(env.LD_LIBRARY_PATH);
  writeFileSync(join(env.LD_LIBRARY_PATH, name), '');
  assert.ok((await drydockJson(['serve', '--print-config'], { env })).connections > 0);
  assert.equal((await drydockJson(['serve', '--print-config', '--queue', 'none'], { env })).error.code, 'no_queue');
});
