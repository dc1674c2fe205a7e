// A backup that is taken while the arena runs, and restored once its folder is gone.
import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { hang, roundOf, startRound } from '../rounds/support.js';
import { accepted } from '../server/member.js';
import { scratchPath } from '../support/scratch.js';
import { assertHasTheLogo, liveIn, repliesTo, stageToLiveIn } from './lived-in.js';

test('a restored arena gives the same replies, and its keys and tokens still work', async (context) => {
  const [arena, models] = await stageToLiveIn(context);
  const { ada, thread, visitor, reads } = await liveIn(arena);
  models.behave = hang;
  const unfinished = await startRound(arena);
  const [before, jobs, backup] = [await repliesTo(arena, reads), arena.jobs, scratchPath('backup')];
  assert.ok((await arena.admin('backup', backup)).ok);
  await ada.start();

  await arena.stop();
  rmSync(arena.data, { recursive: true });
  cpSync(backup, arena.data, { recursive: true });
  await arena.open();
  assert.deepEqual(await repliesTo(arena, reads), before);
  await assertHasTheLogo(arena);
  assert.deepEqual(arena.jobs, jobs);
  assert.equal((await roundOf(arena, unfinished)).state, 'stopped');
  await ada.reply(thread);
  accepted(await visitor.move('g1f3'));
});
