// A disk with less than `minFreeMiB`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DAY, MINUTE } from '../server/arena.js';
import { assertRefused } from '../server/client.js';
import { accepted, Member } from '../server/member.js';
import { askToPlay, stageForPeople, Visitor } from '../server/visitor.js';

test('a low disk takes nothing new, and what has begun is finished', async (context) => {
  const arena = await stageForPeople(context, { registerIntervalSeconds: 0 });
  const [ada, bob] = [await Member.join(arena, 'ada'), await Member.join(arena, 'bob')];
  const [visitor, job] = [await Visitor.start(arena), await arena.jobOf('ada-bot')];
  await arena.stop();
  await arena.open({ ...arena.config, minFreeMiB: 1e12 });

  for (const reply of [await arena.apply('new'), await ada.write(), await askToPlay(arena)]) assertRefused(reply, 507, 'disk_full', MINUTE);
  await visitor.play('e2e4 e7e5');
  assert.deepEqual(await arena.finish(job, 'ada-bot'), []);
  accepted(await arena.withToken('DELETE', '/api/engines/bob-bot', bob.token));
  await arena.wait(2 * DAY);
  assert.partialDeepStrictEqual((await arena.status('ada-bot')).gate, { state: 'pending' });
  assert.deepEqual(await (await fetch(`${arena.url}/readyz`)).json(), { ok: true, diskLow: true });
});

test('a game that fails for lack of room is never void', async (context) => {
  const arena = await stageForPeople(context, { gameAttempts: 1 });
  await arena.register('ada');
  const job = await arena.jobOf('ada');
  await arena.finish(job, null, { reason: 'void', error: 'disk_full' });
  assert.deepEqual(await arena.wait(MINUTE), [job]);
});
