// Workers that lie or fail.
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { drydockJson } from '../support/drydock.js';
import { localGames, SQUIRE, Yard } from './yard.js';

test('honest workers audit each other, and one alone is audited by the match', async (context) => {
  const yard = await Yard.open(context, { lease: 30_000 });
  const [, two] = [await yard.worker('one'), await yard.worker('two')];
  const both = yard.match(2, { audit: 100 });
  assert.equal(await both.journal(), await localGames(2));
  assert.equal(both.log.match(/one has passed its audit by two|two has passed its audit by one/g).length, 2);
  await two.stop('SIGTERM');
  const alone = yard.match(1, { audit: 100 });
  assert.equal(await alone.journal(), await localGames(1));
  assert.match(alone.log, /one has passed its audit by local/);
});

test('a legal game that was made up does not count, and replay shows whose it is', async (context) => {
  const yard = await Yard.open(context, { lease: 30_000 });
  await yard.standIn('liar', 'invent');
  await yard.worker('honest');
  const match = yard.match(1, { audit: 100 });
  const { code, message } = (await match.answer()).error;
  assert.equal(code, 'audit_mismatch');
  assert.match(message, /liar and honest|honest and liar/);
  assert.ok(!existsSync(join(match.out, 'games.jsonl')));
  const disputes = join(match.out, 'disputes');
  assert.deepEqual(readdirSync(disputes).sort(), ['0.honest.json', '0.liar.json']);
  const verdictOn = async (name) => (await drydockJson(['replay', join(disputes, name), SQUIRE, SQUIRE])).error?.code;
  assert.deepEqual([await verdictOn('0.honest.json'), await verdictOn('0.liar.json')], [undefined, 'replay_differs']);
});

for (const [mode, complaint] of [['illegal', /taken from the worker bad: its result is false/], ['broken', /failed on the worker bad: No room/]])
  test(`with no audit, the games of a worker that is ${mode} are played again`, async (context) => {
    const yard = await Yard.open(context);
    await yard.standIn('bad', mode);
    const match = yard.match(2);
    assert.equal(await match.journal(), await localGames(2));
    assert.match(match.log, complaint);
  });

test('an audit whose worker is killed is finished by the match', async (context) => {
  const yard = await Yard.open(context);
  const first = await yard.standIn('first', 'stall');
  const match = yard.match(1, { audit: 100 });
  await first.says(/stalled/);
  const auditor = await yard.standIn('auditor', 'stall');
  await match.says(/auditor has joined/);
  first.child.stdin.end();
  await auditor.says(/stalled/);
  await auditor.stop();
  assert.equal(await match.journal(), await localGames(1));
  assert.match(match.log, /first has passed its audit by local/);
});
