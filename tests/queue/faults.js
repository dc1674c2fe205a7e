// Matches whose workers, broker or own process are killed in the middle of a game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { scripted } from '../support/engines.js';
import { localGames, Yard } from './yard.js';

test('the game of a killed worker goes to another, though a slow one keeps its own', async (context) => {
  const yard = await Yard.open(context);
  const slow = await yard.standIn('slow', 'stall');
  const match = yard.match(3);
  await slow.says(/stalled 0/);
  const doomed = await yard.standIn('doomed', 'stall');
  await doomed.says(/stalled 1/);
  await doomed.stop();
  const heir = await yard.worker('heir');
  // By then a lease has passed.
  await heir.says(/Game 1: /);
  slow.child.stdin.end();
  assert.equal(await match.journal(), await localGames(3));
  assert.doesNotMatch(heir.log, /Game 0/);
});

test('a worker that was only frozen answers too, and the game counts once', async (context) => {
  const yard = await Yard.open(context);
  const frozen = await yard.standIn('frozen', 'stall');
  const match = yard.match(2);
  await frozen.says(/stalled 0/);
  const last = await yard.standIn('last', 'stall');
  await last.says(/stalled 1/);
  frozen.child.kill('SIGSTOP');
  await (await yard.worker('heir')).says(/Game 0: /);
  frozen.child.kill('SIGCONT');
  frozen.child.stdin.end();
  await frozen.says(/Game 0: /);
  last.child.stdin.end();
  assert.equal(await match.journal(), await localGames(2));
});

for (const isWiped of [false, true])
  test(`a broker that is killed${isWiped ? ', and loses its store,' : ''} loses no game`, async (context) => {
    const yard = await Yard.open(context);
    const worker = await yard.standIn('one', 'stall');
    const match = yard.match(3);
    await worker.says(/stalled 0/);
    await yard.broker.stop();
    worker.child.stdin.end();
    await worker.says(/Game 0: /);
    await yard.startBroker({ isWiped });
    assert.equal(await match.journal(), await localGames(3));
    if (isWiped) assert.match(match.log, /Game 2 is published again: it is overdue/);
  });

test('a killed match goes on from its journal', async (context) => {
  const yard = await Yard.open(context);
  const worker = await yard.standIn('one', 'stall');
  const killed = yard.match(3);
  worker.child.stdin.write('\n');
  await worker.says(/stalled 1/);
  await killed.stop();
  worker.child.stdin.end();
  assert.equal(await yard.match(3, { out: killed.out }).journal(), await localGames(3));
});

test('SIGTERM gives a game back at once, however often', async (context) => {
  const yard = await Yard.open(context, { lease: 600_000 });
  const endless = scripted(['uciok\n', 'readyok\n', { code: '(loop (br 0))', reply: '' }]);
  const match = yard.match(1, { engines: [endless, endless], more: ['--odds', '1:10000000', '--odds', '2:10000000'] });
  for (const name of ['first', 'second', 'third', 'fourth']) {
    const worker = await yard.worker(name);
    await worker.says(/Game 0 starts/);
    assert.equal(await worker.stop('SIGTERM'), 0);
  }
  await yard.standIn('last', 'instant');
  assert.equal((await match.answer()).games, 1, match.log);
});

test('a job that kills every worker is void after three', async (context) => {
  const yard = await Yard.open(context);
  const match = yard.match(1);
  await match.says(/There is no worker/);
  for (const name of ['first', 'second', 'third']) assert.equal(await (await yard.standIn(name, 'die')).ended, 'SIGKILL');
  const fourth = await yard.standIn('fourth', 'die');
  assert.equal((await match.answer()).error.code, 'workers_lost');
  assert.equal(await fourth.stop('SIGTERM'), 0);
});

test('no game joins one on its last try', async (context) => {
  const yard = await Yard.open(context);
  const match = yard.match(2);
  for (const name of ['first', 'second']) {
    const worker = await yard.standIn(name, 'stall', 2);
    await worker.says(/stalled[^]*stalled/);
    await worker.stop();
  }
  const third = await yard.standIn('third', 'stall', 2);
  await third.says(/stalled/);
  await (await yard.worker('fourth')).says(/Game \d: /);
  third.child.stdin.end();
  assert.equal(await match.journal(), await localGames(2));
  assert.equal(third.log.match(/starts/g).length, 1);
});

test('a job that comes again after its lease is not played twice at once', async (context) => {
  const yard = await Yard.open(context);
  const worker = await yard.standIn('one', 'stall', 4);
  const match = yard.match(1);
  await worker.says(/stalled 0/);
  worker.child.kill('SIGSTOP');
  await setTimeout(2 * yard.lease);
  worker.child.kill('SIGCONT');
  await setTimeout(yard.lease);
  worker.child.stdin.end();
  assert.equal(await match.journal(), await localGames(1));
  assert.equal(worker.log.match(/Game 0 starts/g).length, 1);
});
